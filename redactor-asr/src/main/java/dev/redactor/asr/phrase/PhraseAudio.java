package dev.redactor.asr.phrase;

import java.util.List;

/** A {@link dev.redactor.core.evidence.PhraseRequest} with its 8 kHz samples, ready for another thread. */
public record PhraseAudio(float[] samples, List<List<String>> candidates) {
    @Override
    public String toString() {
        return "PhraseAudio";
    }
}
