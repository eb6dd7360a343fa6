package dev.redactor.core.evidence;

import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The words that spoken numbers are made of. */
public final class NumberWords {
    /** Each is at the index of its value. */
    public static final List<String> UNITS = Text.words("zero one two three four five six seven eight nine ten eleven"
            + " twelve thirteen fourteen fifteen sixteen seventeen eighteen nineteen");

    public static final List<String> DIGITS = UNITS.subList(0, 10);
    public static final List<String> TENS = Text.words("twenty thirty forty fifty sixty seventy eighty ninety");
    /** Number words that are ordinary when no number stands beside them. */
    public static final Set<String> EVERYDAY = Set.of("one", "oh");

    private static final Map<String, Integer> CARDINALS = new HashMap<>();
    private static final List<String> MONTHS =
            Text.words("january february march april may june july august september october november december");
    private static final Map<String, Integer> REPEATS = Map.of("double", 2, "triple", 3, "treble", 3);

    static {
        UNITS.forEach(word -> CARDINALS.put(word, UNITS.indexOf(word)));
        TENS.forEach(word -> CARDINALS.put(word, 20 + 10 * TENS.indexOf(word)));
        CARDINALS.putAll(Map.of("oh", 0, "o", 0, "hundred", 100, "thousand", 1000));
    }

    private NumberWords() {}

    public static Stream<String> all() {
        return Stream.of(CARDINALS.keySet(), MONTHS, REPEATS.keySet())
                .flatMap(Collection::stream)
                .sorted();
    }

    /** The word's value, or -1. */
    public static int cardinal(String word) {
        return CARDINALS.getOrDefault(word, -1);
    }

    /** 1 to 12, or 0. */
    public static int month(String word) {
        return MONTHS.indexOf(word) + 1;
    }

    /** 2 for "double", 3 for "triple", else 0. */
    public static int repeats(String word) {
        return REPEATS.getOrDefault(word, 0);
    }

    public static boolean twoInARow(List<String> words) {
        return IntStream.range(1, words.size()).anyMatch(i -> contains(words.get(i - 1)) && contains(words.get(i)));
    }

    public static boolean contains(String word) {
        return cardinal(word) >= 0 || month(word) > 0 || repeats(word) > 0 || Text.isNumeral(word);
    }
}
