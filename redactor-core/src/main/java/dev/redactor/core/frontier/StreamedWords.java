package dev.redactor.core.frontier;

import dev.redactor.core.dialogue.History;
import dev.redactor.core.evidence.NumberWords;
import dev.redactor.core.evidence.Text;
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
        return Word.texts(within(start, end));
    }

    /** The words of the range for as long as they match the other recogniser's. */
    List<Word> agreeingWith(List<String> reading, int start, int end) {
        List<Word> own = within(start, end);
        int count = 0;
        while (count < Math.min(own.size(), reading.size())
                && own.get(count).text().equals(reading.get(count))) {
            count++;
        }
        return own.subList(0, count);
    }

    /** Whether the range has two number words in a row, or ends in one. */
    boolean hasDigits(int start, int end) {
        List<String> heard = between(start, end);
        return NumberWords.twoInARow(heard) || Text.last(1, heard).stream().anyMatch(NumberWords::contains);
    }

    /** The last end of a word within the range. */
    int lastBoundary(int after, int upTo, int otherwise) {
        int last = after;
        for (Word word : words) {
            last = word.end() <= upTo ? Math.max(last, word.end()) : last;
        }
        return last > after ? last : otherwise;
    }

    private List<Word> within(int start, int end) {
        return words.stream()
                .filter(word -> word.middle() >= start && word.middle() < end)
                .toList();
    }
}
