package dev.redactor.core.frontier;

import dev.redactor.core.dialogue.History;
import dev.redactor.core.evidence.Word;
import java.util.ArrayList;
import java.util.List;

/** The streaming recogniser's latest words on one side. */
final class StreamedWords {
    private static final int KEPT = 2 * History.WORDS;

    private final List<Word> words = new ArrayList<>();

    /** Replaces whatever was heard from the first of these words on. */
    void update(List<Word> latest) {
        if (!latest.isEmpty()) {
            words.removeIf(word -> word.end() > latest.get(0).start());
            words.addAll(latest);
            words.subList(0, Math.max(0, words.size() - KEPT)).clear();
        }
    }

    List<String> between(int start, int end) {
        return words.stream()
                .filter(word -> word.middle() >= start && word.middle() < end)
                .map(Word::text)
                .toList();
    }

    /** The last end of a word within the range, or else the range's end. */
    int lastBoundary(int after, int upTo) {
        return words.stream()
                .mapToInt(Word::end)
                .filter(end -> end > after && end <= upTo)
                .max()
                .orElse(upTo);
    }
}
