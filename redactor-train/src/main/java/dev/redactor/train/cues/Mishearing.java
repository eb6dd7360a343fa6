package dev.redactor.train.cues;

import dev.redactor.train.corpus.Pronunciations;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Stream;

/** Puts recognition errors into text: words lost, words added, and words swapped for ones that sound alike. */
public final class Mishearing {
    private final Random random = new Random(1);
    private final List<String> vocabulary;
    private final Pronunciations dictionary;
    /** Words by their pronunciation with one phone left out, so that words sharing a key are near in sound. */
    private final Map<String, List<String>> bySound = new HashMap<>();

    public Mishearing(Collection<String> vocabulary, Pronunciations dictionary) {
        this.vocabulary = List.copyOf(vocabulary);
        this.dictionary = dictionary;
        vocabulary.forEach(word -> keys(word).forEach(key -> bySound.computeIfAbsent(key, unused -> new ArrayList<>())
                .add(word)));
    }

    List<String> of(List<String> words, double errorRate) {
        List<String> heard = new ArrayList<>();
        for (String word : words) {
            double draw = random.nextDouble() / errorRate;
            if (draw >= 1) {
                heard.add(word);
            } else if (draw < 0.6) {
                List<String> keys = keys(word);
                heard.add(pick(keys.isEmpty() ? vocabulary : bySound.getOrDefault(pick(keys), vocabulary)));
            } else if (draw < 0.75) {
                heard.addAll(List.of(word, pick(vocabulary)));
            }
        }
        return heard;
    }

    /** A phrase is never lost whole. */
    Evidence.Phrase of(Evidence.Phrase phrase, double errorRate) {
        List<String> heard = of(phrase.words(), errorRate);
        return heard.isEmpty() ? phrase : new Evidence.Phrase(phrase.speaker(), heard);
    }

    List<String> gibberish(int length) {
        return Stream.generate(() -> pick(vocabulary)).limit(length).toList();
    }

    private List<String> keys(String word) {
        List<String> keys = new ArrayList<>();
        for (String pronunciation : dictionary.of(word)) {
            keys.add(pronunciation);
            List<String> phones = List.of(pronunciation.split(" ", -1));
            for (int i = 0; i < phones.size(); i++) {
                List<String> rest = new ArrayList<>(phones);
                rest.remove(i);
                keys.add(String.join(" ", rest));
            }
        }
        return keys;
    }

    private String pick(List<String> from) {
        return from.get(random.nextInt(from.size()));
    }
}
