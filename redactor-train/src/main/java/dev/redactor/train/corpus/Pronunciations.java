package dev.redactor.train.corpus;

import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Pattern;

/** A pronouncing dictionary in CMUdict's layout. Comments, stress marks and the numbers of variants are dropped. */
public final class Pronunciations {
    private static final Pattern IGNORED = Pattern.compile("(;;;|#).*|\\(\\d+\\)");
    private static final Pattern STRESS = Pattern.compile("[012]");
    private static final Pattern BLANKS = Pattern.compile("\\s+");

    private final Map<String, Set<String>> phones = new TreeMap<>();

    public Pronunciations(List<String> lines) {
        for (String line : lines) {
            String[] fields = BLANKS.split(IGNORED.matcher(line).replaceAll("").strip(), 2);
            if (fields.length == 2) {
                String sounds = STRESS.matcher(BLANKS.matcher(fields[1]).replaceAll(" "))
                        .replaceAll("");
                phones.computeIfAbsent(fields[0].toLowerCase(Locale.ROOT), word -> new LinkedHashSet<>())
                        .add(sounds.toUpperCase(Locale.ROOT));
            }
        }
    }

    public Set<String> words() {
        return phones.keySet();
    }

    /** Empty for an unknown word. */
    public Set<String> of(String word) {
        return phones.getOrDefault(word, Set.of());
    }
}
