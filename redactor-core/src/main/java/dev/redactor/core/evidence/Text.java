package dev.redactor.core.evidence;

import java.util.List;
import java.util.Locale;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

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

    public static <T> List<T> last(int count, List<T> words) {
        return words.subList(Math.max(0, words.size() - count), words.size());
    }
}
