package dev.redactor.core.evidence;

import java.util.List;

/**
 * The phrase recogniser's answer.
 *
 * @param fluency the language model's mean natural-log probability per word
 */
public record PhraseReading(Status status, List<String> words, double fluency) {
    public static final PhraseReading FAILED = new PhraseReading(Status.FAILED, List.of(), 0);
    public static final PhraseReading NO_MODEL = new PhraseReading(Status.NO_MODEL, List.of(), 0);

    public enum Status {
        READ,
        FAILED,
        NO_MODEL
    }

    @Override
    public String toString() {
        return "PhraseReading[" + status + "]";
    }
}
