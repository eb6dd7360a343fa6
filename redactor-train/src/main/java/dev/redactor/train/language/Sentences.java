package dev.redactor.train.language;

import dev.redactor.core.evidence.NumberWords;
import dev.redactor.core.evidence.Text;
import dev.redactor.train.corpus.Pronunciations;
import dev.redactor.train.corpus.Turn;
import dev.redactor.train.site.SiteCall;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/** Cuts dialogue text into what the decoder meets: phrases between pauses, in a vocabulary that it can pronounce. */
public final class Sentences {
    private static final int FEWEST_SIGHTINGS = 3;
    private static final int MOST_REPEATS = 30;
    private static final int MADE_UP_DIGITS = 3;

    private Sentences() {}

    public static Set<String> vocabulary(List<Turn> turns, Pronunciations dictionary) {
        return turns.stream()
                .flatMap(turn -> Text.words(turn.text()).stream())
                .collect(Collectors.groupingBy(word -> word, Collectors.counting()))
                .entrySet()
                .stream()
                .filter(seen -> seen.getValue() >= FEWEST_SIGHTINGS
                        && !dictionary.of(seen.getKey()).isEmpty())
                .map(Map.Entry::getKey)
                .collect(Collectors.toCollection(TreeSet::new));
    }

    /** A word outside the vocabulary ends a sentence. A comma is a pause half of the time. */
    public static List<List<String>> of(List<Turn> turns, Set<String> vocabulary) {
        Random random = new Random(3);
        Map<List<String>, Integer> repeats = new HashMap<>();
        List<List<String>> sentences = new ArrayList<>();
        for (Turn turn : turns) {
            for (String phrase : turn.text().split(random.nextBoolean() ? "[.?!,]" : "[.?!]", -1)) {
                List<String> words = Text.words(phrase).stream()
                        .takeWhile(vocabulary::contains)
                        .toList();
                if (!words.isEmpty() && (words.size() <= 2 || repeats.merge(words, 1, Integer::sum) <= MOST_REPEATS)) {
                    sentences.add(words);
                }
            }
        }
        return sentences;
    }

    /** A few made-up digits stand for each number, so that the model learns where numbers come. */
    static List<List<String>> ofSite(List<SiteCall> calls, Predicate<String> vocabulary) {
        Random random = new Random(3);
        List<List<String>> sentences = new ArrayList<>();
        calls.stream().flatMap(SiteCall::stretches).forEach(stretch -> {
            List<String> words = new ArrayList<>(stretch.words());
            for (int i = 0; stretch.number() != null && i < MADE_UP_DIGITS; i++) {
                words.add(NumberWords.DIGITS.get(random.nextInt(NumberWords.DIGITS.size())));
            }
            int first = 0;
            for (int end = 0; end <= words.size(); end++) {
                if (end == words.size() || !vocabulary.test(words.get(end))) {
                    if (end > first) {
                        sentences.add(List.copyOf(words.subList(first, end)));
                    }
                    first = end + 1;
                }
            }
        });
        return sentences;
    }
}
