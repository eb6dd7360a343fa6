package dev.redactor.core.evidence;

import dev.redactor.core.Frames;
import dev.redactor.core.Side;
import java.util.List;

/**
 * Asks the phrase recogniser about frames {@code start} up to {@code end} of one side.
 *
 * @param urgent whether the caller's audio is waiting on it
 * @param candidates for a second look, the streaming decoder's readings, timed from {@code start}; with none, the audio is
 *     transcribed
 */
public record PhraseRequest(Side side, int start, int end, boolean urgent, List<Hypothesis> candidates) {
    /** No request is longer than this. */
    public static final int MAX_FRAMES = Frames.ofMs(10_000);
    /** A second look is asked for no later than this after its audio began. */
    public static final int LONGEST_PUT_OFF = Frames.ofMs(20_000);

    public PhraseRequest(Side side, int start, int end, boolean urgent) {
        this(side, start, end, urgent, List.of());
    }

    @Override
    public String toString() {
        return "PhraseRequest[" + side + " " + start + ".." + end + "]";
    }
}
