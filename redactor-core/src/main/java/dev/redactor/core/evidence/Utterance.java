package dev.redactor.core.evidence;

import java.util.List;

/** Speech between two pauses, with the decoder's readings of it, best first. */
public record Utterance(int start, int end, List<Hypothesis> hypotheses) {
    public List<Word> best() {
        return hypotheses.get(0).words();
    }
}
