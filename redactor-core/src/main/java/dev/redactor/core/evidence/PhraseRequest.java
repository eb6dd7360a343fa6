package dev.redactor.core.evidence;

import dev.redactor.core.Frames;
import dev.redactor.core.Side;

/**
 * Asks the phrase recogniser to read frames {@code start} up to {@code end} of one side.
 *
 * @param urgent whether the caller's audio is waiting on it
 */
public record PhraseRequest(Side side, int start, int end, boolean urgent) {
    /** No request is longer than this. */
    public static final int MAX_FRAMES = Frames.ofMs(7000);
}
