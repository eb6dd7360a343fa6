package dev.redactor.train.cues;

import dev.redactor.core.dialogue.Cue;
import dev.redactor.nlu.cues.CueWeights;
import dev.redactor.nlu.cues.LogisticCues;
import dev.redactor.train.cues.CueExamples.Example;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import smile.classification.Maxent;

/** Fits the L2 logistic regression, and lays its weights out as {@link LogisticCues} reads them. */
public final class CueTrainer {
    private static final double L2 = 1.5;
    private static final double TOLERANCE = 1e-4;
    private static final int MOST_ITERATIONS = 150;
    private static final int FEWEST_SIGHTINGS = 3;
    /** What was said earlier mostly repeats the order of the generated calls, so only its common parts are kept. */
    private static final int FEWEST_SIGHTINGS_EARLIER = 400;

    private static final double NEGLIGIBLE_WEIGHT = 0.005;

    private CueTrainer() {}

    public static List<String> fit(List<Example> examples) {
        Map<String, Integer> sightings = new TreeMap<>();
        examples.forEach(example -> example.features().forEach(feature -> sightings.merge(feature, 1, Integer::sum)));
        sightings
                .entrySet()
                .removeIf(seen -> seen.getValue()
                        < (seen.getKey().startsWith("earlier") ? FEWEST_SIGHTINGS_EARLIER : FEWEST_SIGHTINGS));
        List<String> features = new ArrayList<>(sightings.keySet());
        Map<String, Integer> columns = new HashMap<>();
        features.forEach(feature -> columns.put(feature, columns.size()));
        List<Cue> cues = examples.stream().map(Example::cue).distinct().sorted().toList();
        int[][] inputs = examples.stream()
                .map(example -> example.features().stream()
                        .mapToInt(feature -> columns.getOrDefault(feature, -1))
                        .filter(column -> column >= 0)
                        .toArray())
                .toArray(int[][]::new);
        int[] labels = examples.stream()
                .mapToInt(example -> cues.indexOf(example.cue()))
                .toArray();
        double[][] weights = Maxent.multinomial(features.size(), inputs, labels, L2, TOLERANCE, MOST_ITERATIONS)
                .coefficients();
        features.add(LogisticCues.BIAS);
        List<String> lines = new ArrayList<>();
        lines.add(CueWeights.HEADER + cues.stream().map(cue -> "\t" + cue).collect(Collectors.joining()));
        for (int column = 0; column < features.size(); column++) {
            StringBuilder line = new StringBuilder(features.get(column));
            for (double[] row : weights) {
                line.append('\t')
                        .append(Math.abs(row[column]) < NEGLIGIBLE_WEIGHT ? "" : Math.round(row[column] * 100) / 100.0);
            }
            lines.add(line + "\t"); // Smile holds the last class's weights at zero.
        }
        return lines;
    }

    public static double accuracy(LogisticCues classifier, List<Example> examples) {
        return examples.stream()
                .mapToInt(example ->
                        classifier.classify(example.features()).likeliest(cue -> true) == example.cue() ? 1 : 0)
                .average()
                .orElse(0);
    }
}
