package dev.redactor.core.values;

import dev.redactor.core.Frames;
import dev.redactor.core.Side;
import dev.redactor.core.evidence.Hypothesis;
import dev.redactor.core.evidence.NumberWords;
import dev.redactor.core.evidence.PhraseReading;
import dev.redactor.core.evidence.PhraseRequest;
import dev.redactor.core.evidence.Utterance;
import dev.redactor.core.evidence.Word;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Has an utterance of a secret's digits heard again as a whole, which is slower and far more exact. */
public final class SecondLook {
    private static final int PADDING = Frames.ofMs(100);
    private static final int SHORTEST = Frames.ofMs(120);

    /** Without a second look no word is surer than this, which keeps its value from being marked ok. */
    private static final double UNCHECKED = 0.55;

    /** With this share of the decoder's weight on its best reading, about one digit in a hundred is wrong. */
    private static final double CLEARLY_HEARD = 0.9;

    private final Utterance utterance;
    private final PhraseRequest request;

    private SecondLook(Utterance utterance, int start, int end) {
        this.utterance = utterance;
        request = new PhraseRequest(Side.CALLER, start, end, false, shifted(utterance.hypotheses(), -start));
    }

    /** What the streaming recogniser's utterance is worth until a look replaces its readings. */
    public static Utterance unchecked(Utterance utterance) {
        return new Utterance(
                utterance.start(),
                utterance.end(),
                utterance.hypotheses().stream()
                        .map(each -> each.withConfidences(word -> UNCHECKED * word.confidence()))
                        .toList());
    }

    /** Null when there is no sign of a digit. An utterance ends in more silence than the look needs. */
    public static @Nullable SecondLook at(Utterance utterance) {
        int start = Math.max(0, utterance.start() - PADDING);
        int end = utterance.end() - PADDING;
        boolean mayHoldDigits = utterance.hypotheses().size() > 1
                || utterance.best().stream().anyMatch(word -> NumberWords.contains(word.text()));
        return mayHoldDigits && end - start >= SHORTEST && end - start <= PhraseRequest.MAX_FRAMES
                ? new SecondLook(utterance, start, end)
                : null;
    }

    /** The best reading alone and beyond doubt, for a checksum to judge. */
    static Utterance asHeard(Utterance utterance) {
        return new Utterance(
                utterance.start(),
                utterance.end(),
                List.of(new Hypothesis(utterance.best(), 0).withConfidences(word -> 1)));
    }

    /** Whether Luhn would catch any likely slip. It misses "eighty" for "eighteen", and a 0 on the wrong side of a 9. */
    boolean canBeLeftToChecksum() {
        int last = -1;
        for (Word word : utterance.best()) {
            int number = NumberWords.cardinal(word.text());
            if (number > 9 || (number == 0 && last == 9) || (number == 9 && last == 0)) {
                return false;
            }
            last = number;
        }
        return Math.exp(utterance.hypotheses().get(0).logProbability()) >= CLEARLY_HEARD;
    }

    Utterance utterance() {
        return utterance;
    }

    public PhraseRequest request() {
        return request;
    }

    public Utterance revised(PhraseReading reading) {
        return reading.hypotheses().isEmpty()
                ? utterance
                : new Utterance(utterance.start(), utterance.end(), shifted(reading.hypotheses(), request.start()));
    }

    private static List<Hypothesis> shifted(List<Hypothesis> hypotheses, int frames) {
        return hypotheses.stream()
                .map(each -> new Hypothesis(
                        each.words().stream()
                                .map(word -> new Word(
                                        word.text(), word.start() + frames, word.end() + frames, word.confidence()))
                                .toList(),
                        each.logProbability()))
                .toList();
    }
}
