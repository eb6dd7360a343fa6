package dev.redactor.core.evidence;

import java.util.List;

/** A recognised word, from frame {@code start} up to frame {@code end}. */
public record Word(String text, int start, int end, float confidence) {
    public static List<String> texts(List<Word> words) {
        return words.stream().map(Word::text).toList();
    }

    public Word withConfidence(float estimate) {
        return new Word(text, start, end, estimate);
    }

    public int middle() {
        return (start + end) / 2;
    }

    @Override
    public String toString() {
        return "Word[" + start + ".." + end + "]";
    }
}
