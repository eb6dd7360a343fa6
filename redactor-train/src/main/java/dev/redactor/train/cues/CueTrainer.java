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
import smile.classification.Maxent;

/** Fits the L2 logistic regression from nothing. */
public final class CueTrainer {
    private static final double L2 = 1.5;
    private static final double TOLERANCE = 1e-4;
    private static final int MOST_ITERATIONS = 150;
    private static final int FEWEST_SIGHTINGS = 3;
    /** What was said earlier mostly repeats the order of the generated calls, so only its common parts are kept. */
    private static final int FEWEST_SIGHTINGS_EARLIER = 400;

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
        Map<String, float[]> table = new HashMap<>(Map.of(LogisticCues.BIAS, new float[cues.size()]));
        for (int column = 0; column < features.size(); column++) {
            double[] row = new double[cues.size()]; // Smile holds the last class's weights at zero.
            for (int cue = 0; cue < weights.length; cue++) {
                row[cue] = weights[cue][column];
            }
            WeightTable.put(table, features.get(column), row);
        }
        return WeightTable.lines(new CueWeights(cues, table));
    }

    public static double accuracy(LogisticCues classifier, List<Example> examples) {
        return examples.stream()
                .mapToInt(example ->
                        classifier.classify(example.features()).likeliest(cue -> true) == example.cue() ? 1 : 0)
                .average()
                .orElse(0);
    }
}
