package dev.redactor.asr.vad;

import dev.redactor.core.Frames;

/** Finds where utterances begin and end, from the network's verdict on each frame. */
public final class EndPointer {
    /** Longer than a stop inside a word, and shorter than the pause between groups of digits. */
    public static final int TRAILING_SILENCE = Frames.ofMs(240);
    /** Unbroken speech is cut at its next silent frame after this, and outright after twice this. */
    private static final int LONG_UTTERANCE = Frames.ofMs(8000);

    private int length;
    private int silence;

    public boolean isOpen() {
        return length > 0;
    }

    /** Takes a frame that is speech or follows it; true if the utterance ends with it. */
    public boolean ends(boolean speech) {
        length++;
        silence = speech ? 0 : silence + 1;
        return silence >= (length < LONG_UTTERANCE ? TRAILING_SILENCE : 1) || length >= 2 * LONG_UTTERANCE;
    }

    public void reset() {
        length = silence = 0;
    }
}
