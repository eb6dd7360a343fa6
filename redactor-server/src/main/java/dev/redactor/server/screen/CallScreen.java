package dev.redactor.server.screen;

import dev.redactor.core.Frames;
import dev.redactor.core.dialogue.Transaction;
import dev.redactor.core.frontier.ReleasedFrame;
import dev.redactor.core.transcript.MaskedLine;
import dev.redactor.core.values.Capture;
import dev.redactor.core.values.SecretType;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Turns what happens in a call into {@link ScreenEvent}s. Only the call's worker drives it. */
public final class CallScreen {
    /** A masked span lasts through pauses this long, so that the screen does not flicker between digits. */
    private static final int SPAN_GAP = Frames.ofMs(700);

    private static final int NO_SPAN = -1;

    public final EventLog events = new EventLog();
    public final Audience audience = new Audience();

    private ScreenEvent.Mask mask = new ScreenEvent.Mask(false, false, false, false, false, null);
    private boolean watched;
    private boolean reported;
    private boolean failedClosed;
    private int released;
    private int firstFrame;
    private int spanStart = NO_SPAN;
    private int spanEnd;

    public CallScreen(String callId, List<SecretType> types) {
        events.add(new ScreenEvent.Call(
                callId, types.stream().map(SecretType::label).toList()));
        events.add(mask);
        progressed(null, 0);
        events.add(new ScreenEvent.Transaction(null));
    }

    /** Runs each tick, and says whether the conversation is wanted as text. */
    public boolean refresh(boolean byScreen, boolean byControl, long nowMs) {
        boolean byHand = byScreen || byControl;
        boolean beeping = spanStart != NO_SPAN && !byHand;
        ScreenEvent.Mask current = new ScreenEvent.Mask(
                beeping || byHand,
                beeping && !failedClosed,
                beeping && failedClosed,
                byScreen,
                byControl,
                beeping ? seconds(spanStart) : null);
        if (!current.equals(mask)) {
            mask = current;
            events.add(current);
        }
        watched = audience.isWatching(nowMs);
        return watched;
    }

    public void released(ReleasedFrame.Kind kind) {
        if (kind.isBeep()) {
            spanStart = spanStart == NO_SPAN ? released : spanStart;
            spanEnd = released + 1;
            failedClosed = kind == ReleasedFrame.Kind.FAIL_CLOSED;
        } else if (kind == ReleasedFrame.Kind.SPEECH || released - spanEnd >= SPAN_GAP) {
            endSpan();
        }
        released++;
    }

    public void progressed(@Nullable SecretType type, int digits) {
        events.add(new ScreenEvent.Progress(type == null ? null : type.label(), digits));
    }

    /** A value that is given afresh begins another payment, to which the last result does not apply. */
    public void captured(Capture capture) {
        if (events.add(ScreenEvent.Value.of(capture)) && reported) {
            reported = false;
            events.add(new ScreenEvent.Transaction(null));
        }
    }

    public void reported(Transaction result) {
        reported = true;
        events.add(new ScreenEvent.Transaction(result.name().toLowerCase(Locale.ROOT)));
    }

    public void said(MaskedLine line) {
        events.add(new ScreenEvent.Line(
                line.side().name().toLowerCase(Locale.ROOT), seconds(firstFrame + line.startFrame()), line.words()));
    }

    /** The call's logic starts afresh, with nothing open and its clock at zero. */
    public void restarted() {
        firstFrame = released;
        progressed(null, 0);
    }

    public void ended() {
        endSpan();
        events.add(new ScreenEvent.Ended());
    }

    private void endSpan() {
        if (spanStart != NO_SPAN && watched) {
            events.add(new ScreenEvent.Span(seconds(spanStart), seconds(spanEnd)));
        }
        spanStart = NO_SPAN;
    }

    public static double seconds(int frames) {
        return (double) frames * Frames.MS / 1000;
    }
}
