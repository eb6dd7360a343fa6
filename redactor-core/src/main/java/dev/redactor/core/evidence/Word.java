package dev.redactor.core.evidence;

import dev.redactor.core.Frames;
import java.util.List;

/**
 * A recognised word, from frame {@code start} up to frame {@code end}.
 *
 * @param misfit in nats, how much better the streaming network's likeliest sounds match the audio than this word does;
 *     infinite if it was not measured
 */
public record Word(String text, int start, int end, float confidence, float misfit) {
    /** The streaming recogniser may be this far out on where a word ends. */
    public static final int END_ERROR = Frames.ofMs(100);

    public Word(String text, int start, int end, float confidence) {
        this(text, start, end, confidence, Float.POSITIVE_INFINITY);
    }

    public static List<String> texts(List<Word> words) {
        return words.stream().map(Word::text).toList();
    }

    public Word withConfidence(float estimate) {
        return new Word(text, start, end, estimate, misfit);
    }

    public int middle() {
        return (start + end) / 2;
    }

    @Override
    public String toString() {
        return "Word[" + start + ".." + end + "]";
    }
}
