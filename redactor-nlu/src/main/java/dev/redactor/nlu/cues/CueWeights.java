package dev.redactor.nlu.cues;

import dev.redactor.core.dialogue.Cue;
import dev.redactor.core.evidence.ModelText;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** A table with a row of weights for each feature, and a column for each cue. */
public final class CueWeights {
    /** The first line: this, then the cues in column order. Each further line is a feature and its weights. */
    public static final String HEADER = "format 1";

    private final List<Cue> cues = new ArrayList<>();
    private final Map<String, float[]> rows = new HashMap<>();

    public CueWeights(Stream<String> lines) {
        lines.forEachOrdered(this::addRow);
    }

    public CueWeights(List<Cue> cues, Map<String, float[]> rows) {
        this.cues.addAll(cues);
        this.rows.putAll(rows);
    }

    static CueWeights load(Path file) throws IOException {
        return ModelText.parse(Files.newInputStream(file), file.toString(), CueWeights::new);
    }

    public List<Cue> cues() {
        return Collections.unmodifiableList(cues);
    }

    public Map<String, float[]> rows() {
        return Collections.unmodifiableMap(rows);
    }

    /** Adds the features' weights to each cue's score. */
    void addTo(double[] scores, Set<String> features) {
        for (String feature : features) {
            float[] row = rows.get(feature);
            for (int cue = 0; row != null && cue < scores.length; cue++) {
                scores[cue] += row[cue];
            }
        }
    }

    private void addRow(String line) {
        if (cues.isEmpty()) {
            if (!line.startsWith(HEADER + "\t")) {
                throw new IllegalArgumentException("unknown format");
            }
            Arrays.stream(line.split("\t", -1)).skip(1).map(Cue::valueOf).forEach(cues::add);
            return;
        }
        float[] row = new float[cues.size()];
        int tab = line.indexOf('\t');
        rows.put(line.substring(0, tab), row);
        for (int cue = 0; cue < row.length; cue++) {
            int start = tab + 1;
            tab = cue + 1 < row.length ? line.indexOf('\t', start) : line.length();
            row[cue] = tab == start ? 0 : ModelText.decimal(line, start, tab);
        }
    }
}
