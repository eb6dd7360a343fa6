package dev.redactor.train.spelling;

import dev.redactor.core.evidence.NumberWords;
import dev.redactor.train.corpus.Pronunciations;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Pronounces a word as the site's dictionary says, else as the base model does, else as it is spelt. */
public final class SiteLexicon {
    private final Pronunciations base;
    private final Pronunciations own;
    private final LetterToSound spelling;
    /** No word may come to sound like a number, or the decoder could take a digit for it. */
    private final Set<String> numberSounds;

    private final Map<String, List<String>> settled = new HashMap<>();

    public SiteLexicon(Pronunciations base, Pronunciations own) {
        this.base = base;
        this.own = own;
        spelling = new LetterToSound(List.of(base, own));
        numberSounds = base.words().stream()
                .filter(NumberWords::contains)
                .flatMap(word -> base.of(word).stream())
                .collect(Collectors.toSet());
    }

    /** Whether the base model has the word. */
    public boolean knows(String word) {
        return !base.of(word).isEmpty();
    }

    public boolean admits(String word) {
        return !of(word).isEmpty();
    }

    public boolean isGuessed(String word) {
        return !knows(word) && own.of(word).isEmpty();
    }

    public List<String> lines(Collection<String> words) {
        return words.stream()
                .flatMap(word -> of(word).stream().map(phones -> word + " " + phones))
                .toList();
    }

    private List<String> of(String word) {
        return settled.computeIfAbsent(word, this::pronounce);
    }

    private List<String> pronounce(String word) {
        if (NumberWords.contains(word) && knows(word)) {
            return Stream.concat(base.of(word).stream(), own.of(word).stream())
                    .distinct()
                    .toList();
        }
        List<String> chosen = (isGuessed(word) ? spelling.of(word) : own.of(word))
                .stream()
                        .filter(phones ->
                                !numberSounds.contains(phones) || base.of(word).contains(phones))
                        .distinct()
                        .toList();
        return chosen.isEmpty() ? List.copyOf(base.of(word)) : chosen;
    }
}
