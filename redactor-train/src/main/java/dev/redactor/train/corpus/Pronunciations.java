package dev.redactor.train.corpus;

import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** A pronouncing dictionary in CMUdict's layout, without stress marks. */
public final class Pronunciations {
    private final Map<String, Set<String>> phones = new HashMap<>();

    public Pronunciations(List<String> lines) {
        for (String line : lines) {
            String[] fields = line.strip().split("\\s+", 2);
            if (fields.length == 2) {
                phones.computeIfAbsent(fields[0].replaceFirst("\\(\\d+\\)", ""), word -> new LinkedHashSet<>())
                        .add(fields[1]);
            }
        }
    }

    /** Empty for an unknown word. */
    public Set<String> of(String word) {
        return phones.getOrDefault(word, Set.of());
    }
}
