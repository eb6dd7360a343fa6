package dev.redactor.core.evidence;

import java.util.List;
import java.util.Locale;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** Turns written text into the lower-case words that every model works on. */
public final class Text {
    private static final Pattern WORD = Pattern.compile("\\p{L}+(?:'\\p{L}+)?|\\d+");

    private Text() {}

    public static List<String> words(String text) {
        return WORD.matcher(text.toLowerCase(Locale.ROOT).replace('’', '\''))
                .results()
                .map(MatchResult::group)
                .toList();
    }

    public static boolean isNumeral(String word) {
        return Character.isDigit(word.charAt(0));
    }

    /** The fewest insertions, deletions and replacements that turn one into the other. */
    public static <T> int editDistance(List<T> one, List<T> other) {
        int[] row = IntStream.rangeClosed(0, other.size()).toArray();
        for (T item : one) {
            int diagonal = row[0]++;
            for (int i = 1; i < row.length; i++) {
                int substituted = diagonal + (item.equals(other.get(i - 1)) ? 0 : 1);
                diagonal = row[i];
                row[i] = Math.min(substituted, 1 + Math.min(row[i], row[i - 1]));
            }
        }
        return row[row.length - 1];
    }

    public static <T> List<T> last(int count, List<T> words) {
        return words.subList(Math.max(0, words.size() - count), words.size());
    }
}
