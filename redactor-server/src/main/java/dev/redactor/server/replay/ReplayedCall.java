package dev.redactor.server.replay;

import dev.redactor.asr.SideRecogniser;
import dev.redactor.core.CallEvents;
import dev.redactor.core.Frames;
import dev.redactor.core.MaskingPolicy;
import dev.redactor.core.evidence.EvidenceSink;
import dev.redactor.core.evidence.PhraseReading;
import dev.redactor.core.evidence.PhraseRequest;
import dev.redactor.core.frontier.Playout;
import dev.redactor.core.frontier.ReleasedFrame;
import dev.redactor.core.values.Capture;
import dev.redactor.core.values.Secret;
import dev.redactor.media.dtmf.Keypad;
import dev.redactor.media.files.Recording;
import dev.redactor.server.pipeline.CallPipeline;
import dev.redactor.server.pipeline.Models;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.List;
import java.util.Queue;

/** A recording on its way through the live logic, on the audio's own clock. */
public final class ReplayedCall implements CallEvents {
    /** About what a phrase takes to be read on a node that is carrying calls. */
    private static final int READING_TIME = Frames.ofMs(80);

    private static final short[] SILENCE = new short[Frames.SAMPLES];

    private record Reading(int dueFrame, PhraseRequest request, PhraseReading result) {}

    /** Hears what becomes of a recording. */
    public interface Listener {
        default EvidenceSink tap(EvidenceSink core) {
            return core;
        }

        default void released(ReleasedFrame frame) {}

        /** {@code frame} is the call's clock. */
        default void heard(short[] samples, int frame) throws IOException {}

        default void captured(Capture capture, int frame) {}

        default void finished() throws IOException {}

        /** Comes last, whether the call finished or failed. */
        default void closed() throws IOException {}
    }

    private final Models models;
    private final Recording recording;
    private final Listener listener;
    private final CallPipeline pipeline;
    private final Keypad keypad = new Keypad();
    private final Queue<ReleasedFrame> released = new ArrayDeque<>();
    private final Playout playout = new Playout(released);
    private final Queue<Reading> readings = new ArrayDeque<>();
    private int frame = -1;
    private int length = Integer.MAX_VALUE;
    private int verdicts;

    ReplayedCall(Models models, MaskingPolicy policy, Recording recording, Listener listener) {
        this.models = models;
        this.recording = recording;
        this.listener = listener;
        pipeline = new CallPipeline(models, policy, this, listener::tap);
    }

    List<SideRecogniser> sides() {
        return pipeline.sides();
    }

    void feed() throws IOException {
        Recording.Frame audio = ++frame < length ? recording.next() : null;
        if (audio == null && frame < length) {
            length = frame;
            pipeline.hangUp();
        }
        pipeline.push(
                keypad.mark(audio == null ? SILENCE : audio.caller(), nowMs()),
                audio == null ? SILENCE : audio.agent());
    }

    /** Acts on the frame just fed, and says whether the call is over. */
    boolean play() throws IOException {
        while (!readings.isEmpty() && readings.element().dueFrame() <= frame) {
            Reading reading = readings.remove();
            pipeline.call().read(reading.request(), reading.result());
        }
        // Live, a verdict waits for the next tick of the network thread, so it is played a frame later here too.
        listener.heard(playout.next(nowMs()), frame);
        pipeline.advance();
        boolean over = verdicts >= length && released.isEmpty() && !pipeline.isHangingUp();
        if (over) {
            listener.finished();
        }
        return over;
    }

    void close() throws IOException {
        recording.close();
        listener.closed();
    }

    @Override
    public void released(ReleasedFrame verdict) {
        if (verdicts++ < length) {
            released.add(verdict);
            listener.released(verdict);
        }
    }

    @Override
    public void wantsRead(PhraseRequest request) {
        readings.add(new Reading(frame + READING_TIME, request, models.read(pipeline.audioOf(request))));
    }

    @Override
    public void captured(Capture capture) {
        listener.captured(capture, frame);
    }

    @Override
    public void menuKeys(Secret keys) {
        // A recording has no phone menu behind it.
    }

    private long nowMs() {
        return (long) frame * Frames.MS;
    }
}
