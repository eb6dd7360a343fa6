package dev.redactor.asr.phrase;

import dev.redactor.core.evidence.Hypothesis;
import java.util.List;

/** A {@link dev.redactor.core.evidence.PhraseRequest} with its 8 kHz samples, ready for another thread. */
public record PhraseAudio(float[] samples, List<Hypothesis> candidates) {
    @Override
    public String toString() {
        return "PhraseAudio";
    }
}
