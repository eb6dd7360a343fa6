package dev.redactor.core.transcript;

import dev.redactor.core.CallEvents;
import dev.redactor.core.Frames;
import dev.redactor.core.Side;
import dev.redactor.core.evidence.NumberWords;
import dev.redactor.core.evidence.PhraseReading;
import dev.redactor.core.evidence.PhraseRequest;
import dev.redactor.core.evidence.Text;
import dev.redactor.core.evidence.Utterance;
import dev.redactor.core.evidence.Word;
import dev.redactor.core.frontier.ReleasedFrame;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;

/**
 * The conversation as masked text. Of the caller it has only the audio that the agent heard read, so text passes the
 * same frontier as audio. The agent may read a secret back, so none of the agent's numbers is shown.
 */
public final class Transcript {
    private static final int NONE = -1;
    private static final int LINE_GAP = Frames.ofMs(400);
    private static final int LONGEST_LINE = Frames.ofMs(8000);
    private static final int SHORTEST_LINE = Frames.ofMs(160);
    private static final int PADDING = Frames.ofMs(100);
    /** One mask stands for a whole value, through the pauses between its groups. */
    private static final int MASK_GAP = Frames.ofMs(3000);

    private static final Set<String> UNITS = Set.of("digit", "digits");

    private final CallEvents events;
    private final Map<PhraseRequest, UnaryOperator<List<String>>> awaited = new HashMap<>();
    private boolean on;
    private int frame;
    private int lineStart = NONE;
    private int lastSpeech;
    private int passedSince;
    private int lastBeep = -MASK_GAP;
    private boolean harmless;

    public Transcript(CallEvents events) {
        this.events = events;
    }

    public void turn(boolean wanted) {
        on = wanted;
    }

    /** Takes the verdict on the caller's next frame. */
    public void released(ReleasedFrame.Kind kind, boolean numbersAreHarmless) {
        if (kind == ReleasedFrame.Kind.SPEECH) {
            lineStart = lineStart == NONE ? Math.max(passedSince, frame - PADDING) : lineStart;
            lastSpeech = frame;
            lastBeep = -MASK_GAP;
            harmless = numbersAreHarmless;
        }
        if (lineStart != NONE
                && (!kind.isOriginal() || frame - lastSpeech >= LINE_GAP || frame - lineStart >= LONGEST_LINE)) {
            ask(
                    Side.CALLER,
                    lineStart,
                    Math.min(frame, lastSpeech + PADDING),
                    harmless ? UnaryOperator.identity() : words -> masked(words, word -> true));
            lineStart = NONE;
        }
        if (kind.isBeep()) {
            if (on && frame - lastBeep >= MASK_GAP) {
                events.said(new MaskedLine(Side.CALLER, frame, List.of(MaskedLine.MASK)));
            }
            lastBeep = frame;
        }
        frame++;
        passedSince = kind.isOriginal() ? passedSince : frame;
    }

    public void agentSaid(Utterance utterance) {
        lastBeep = -MASK_GAP;
        List<String> streamed = Word.texts(utterance.best());
        // The phrase recogniser may take digits for other words, so beside digits a word needs both recognisers.
        Predicate<String> trusted = NumberWords.twoInARow(streamed) ? streamed::contains : word -> true;
        int start = Math.max(0, Math.max(utterance.start() - PADDING, utterance.end() - PhraseRequest.MAX_FRAMES));
        ask(Side.AGENT, start, utterance.end(), words -> masked(words, trusted));
    }

    /** Says whether the reading was the transcript's. */
    public boolean read(PhraseRequest request, PhraseReading reading) {
        UnaryOperator<List<String>> mask = awaited.remove(request);
        if (mask != null && !reading.words().isEmpty()) {
            events.said(new MaskedLine(request.side(), request.start(), mask.apply(reading.words())));
        }
        return mask != null;
    }

    private void ask(Side side, int start, int end, UnaryOperator<List<String>> mask) {
        if (on && end - start >= SHORTEST_LINE) {
            PhraseRequest request = new PhraseRequest(side, start, end, false);
            awaited.put(request, mask);
            events.wantsRead(request);
        }
    }

    private static List<String> masked(List<String> words, Predicate<String> trusted) {
        List<String> shown = new ArrayList<>();
        for (int i = 0; i < words.size(); i++) {
            String word = trusted.test(words.get(i)) && !isNumber(words, i) ? words.get(i) : MaskedLine.MASK;
            if (!word.equals(MaskedLine.MASK) || !Text.last(1, shown).contains(MaskedLine.MASK)) {
                shown.add(word);
            }
        }
        return List.copyOf(shown);
    }

    /** "One moment" and "the three digits" hold no number worth hiding. */
    private static boolean isNumber(List<String> words, int at) {
        String word = words.get(at);
        boolean alone = at + 1 < words.size()
                && !NumberWords.twoInARow(words.subList(Math.max(0, at - 1), at + 2))
                && (NumberWords.EVERYDAY.contains(word) || word.equals("may") || UNITS.contains(words.get(at + 1)));
        return NumberWords.contains(word) && !alone;
    }
}
