package dev.redactor.train.cues;

import dev.redactor.nlu.cues.CueWeights;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;

/** Rounds weights to hundredths, and lays them out as {@link CueWeights} reads them. */
public final class WeightTable {
    private static final float STEPS = 100;

    private WeightTable() {}

    /** A row that rounds to nothing is left out. */
    static void put(Map<String, float[]> table, String feature, double[] weights) {
        float[] row = new float[weights.length];
        for (int cue = 0; cue < row.length; cue++) {
            row[cue] = Math.round(weights[cue] * STEPS) / STEPS;
            if (row[cue] != 0) {
                table.put(feature, row);
            }
        }
    }

    public static List<String> lines(CueWeights weights) {
        List<String> lines = new ArrayList<>();
        lines.add(CueWeights.HEADER
                + weights.cues().stream().map(cue -> "\t" + cue.name()).collect(Collectors.joining()));
        new TreeMap<>(weights.rows()).forEach((feature, row) -> {
            StringBuilder line = new StringBuilder(feature);
            for (float weight : row) {
                line.append('\t').append(weight == 0 ? "" : Math.round(weight * STEPS) / STEPS);
            }
            lines.add(line.toString());
        });
        return lines;
    }
}
