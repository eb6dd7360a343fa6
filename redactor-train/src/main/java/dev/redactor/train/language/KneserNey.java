package dev.redactor.train.language;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** An interpolated Kneser-Ney language model, written as ARPA text. */
public final class KneserNey {
    private static final double DISCOUNT = 0.75;
    private static final String START = "<s>";

    private static final class Context {
        double total;
        double keptMass;
    }

    /** For each order from 1: n-grams with their counts, which below the top order count distinct predecessors. */
    private final List<Map<List<String>, Integer>> counts = new ArrayList<>();

    private final Map<List<String>, Context> contexts = new HashMap<>();
    private final Map<List<String>, Double> probabilities = new HashMap<>();

    /** N-grams of the top order are dropped when seen fewer than {@code fewestSightings} times. */
    public KneserNey(List<List<String>> sentences, int order, int fewestSightings) {
        for (int n = 1; n <= order; n++) {
            counts.add(new LinkedHashMap<>());
        }
        for (List<String> sentence : sentences) {
            List<String> marked = Stream.of(List.of(START), sentence, List.of("</s>"))
                    .flatMap(List::stream)
                    .toList();
            for (int end = 2; end <= marked.size(); end++) {
                count(marked.subList(Math.max(0, end - order), end));
            }
        }
        for (int n = 1; n <= order; n++) {
            estimate(counts.get(n - 1), n == order && n > 1 ? fewestSightings : 1);
        }
    }

    public List<String> arpa() {
        List<String> lines = new ArrayList<>(List.of("\\data\\"));
        for (int n = 1; n <= counts.size(); n++) {
            lines.add("ngram " + n + "=" + (counts.get(n - 1).size() + (n == 1 ? 1 : 0)));
        }
        for (int n = 1; n <= counts.size(); n++) {
            lines.addAll(List.of("", "\\" + n + "-grams:"));
            if (n == 1) {
                lines.add(line(List.of(START), 1e-99));
            }
            counts.get(n - 1).keySet().stream()
                    .sorted(Comparator.comparing(Object::toString))
                    .forEach(gram -> lines.add(line(gram, probability(gram))));
        }
        lines.addAll(List.of("", "\\end\\"));
        return lines;
    }

    private void count(List<String> gram) {
        if (counts.get(gram.size() - 1).merge(gram, 1, Integer::sum) == 1 && gram.size() > 1) {
            count(gram.subList(1, gram.size()));
        }
    }

    private void estimate(Map<List<String>, Integer> grams, int fewestSightings) {
        grams.forEach((gram, count) -> context(gram).total += count);
        grams.values().removeIf(count -> count < fewestSightings);
        grams.forEach((gram, count) -> context(gram).keptMass += (count - DISCOUNT) / context(gram).total);
        grams.forEach((gram, count) -> {
            double lower = gram.size() == 1 ? 1.0 / grams.size() : probability(gram.subList(1, gram.size()));
            probabilities.put(gram, (count - DISCOUNT) / context(gram).total + (1 - context(gram).keptMass) * lower);
        });
    }

    private Context context(List<String> gram) {
        return contexts.computeIfAbsent(gram.subList(0, gram.size() - 1), unused -> new Context());
    }

    private double probability(List<String> gram) {
        return requireNonNull(probabilities.get(gram));
    }

    private String line(List<String> gram, double probability) {
        Context context = contexts.get(gram);
        String entry = log10(probability) + "\t" + String.join(" ", gram);
        return context == null || context.keptMass == 0 ? entry : entry + "\t" + log10(1 - context.keptMass);
    }

    private static double log10(double value) {
        return Math.round(Math.log10(value) * 100) / 100.0;
    }
}
