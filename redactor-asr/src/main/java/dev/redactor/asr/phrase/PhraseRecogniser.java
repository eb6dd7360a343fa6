package dev.redactor.asr.phrase;

import dev.redactor.core.evidence.PhraseReading;

/** Reads finished stretches of speech. Any number of threads may use it at once. */
public interface PhraseRecogniser {
    /** The samples are at 8 kHz, and within ±1. */
    PhraseReading read(float[] samples);
}
