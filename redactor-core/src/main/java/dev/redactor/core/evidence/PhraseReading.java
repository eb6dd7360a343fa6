package dev.redactor.core.evidence;

import java.util.List;

/**
 * The phrase recogniser's answer.
 *
 * @param fluency the language model's mean natural-log probability per word
 * @param hypotheses what a second look puts in place of the request's candidates
 */
public record PhraseReading(Status status, List<String> words, double fluency, List<Hypothesis> hypotheses) {
    public static final PhraseReading FAILED = new PhraseReading(Status.FAILED, List.of(), 0, List.of());
    public static final PhraseReading NO_MODEL = new PhraseReading(Status.NO_MODEL, List.of(), 0, List.of());

    public enum Status {
        READ,
        FAILED,
        NO_MODEL
    }

    public static PhraseReading of(List<String> words, double fluency) {
        return new PhraseReading(Status.READ, words, fluency, List.of());
    }

    public static PhraseReading looked(List<Hypothesis> hypotheses) {
        return new PhraseReading(Status.READ, List.of(), 0, hypotheses);
    }

    /** The share of another recogniser's words that are in this reading too. */
    public double shareAmong(List<String> others) {
        return others.stream()
                .mapToInt(word -> words.contains(word) ? 1 : 0)
                .average()
                .orElse(0);
    }

    @Override
    public String toString() {
        return "PhraseReading[" + status + "]";
    }
}
