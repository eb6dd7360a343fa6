package dev.redactor.core.frontier;

import dev.redactor.core.Frames;
import dev.redactor.core.dialogue.History;
import dev.redactor.core.evidence.NumberWords;
import dev.redactor.core.evidence.Text;
import dev.redactor.core.evidence.Word;
import java.util.ArrayList;
import java.util.List;

/** The streaming recogniser's latest words on one side. */
final class StreamedWords {
    private static final int KEPT = 2 * History.WORDS;

    /** In nats. Words beyond these are often the nearest that the lexicon has to something else. */
    private static final double MISFIT_A_FRAME = 0.2;

    private static final double WORST_MISFIT = 10;
    /** A range ends in some padding. */
    private static final int LAST_WORD_MARGIN = Frames.ofMs(240);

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

    /** The words of the range if they match its audio closely and reach to its end, and otherwise none. */
    List<String> closelyFitting(int start, int end) {
        List<Word> heard = within(start, end);
        double misfit = 0;
        for (Word word : heard) {
            if (word.misfit() > WORST_MISFIT) {
                return List.of();
            }
            misfit += word.misfit() - MISFIT_A_FRAME * (word.end() - word.start());
        }
        boolean fits = misfit < 0 && heard.get(heard.size() - 1).end() >= end - LAST_WORD_MARGIN;
        return fits ? Word.texts(heard) : List.of();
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
