package dev.redactor.nlu.cues;

import static java.util.Objects.requireNonNull;

import dev.redactor.core.Side;
import dev.redactor.core.dialogue.Cue;
import dev.redactor.core.dialogue.CueClassifier;
import dev.redactor.core.dialogue.CueOdds;
import dev.redactor.core.dialogue.History;
import dev.redactor.core.evidence.ModelText;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** The cue classifier: multinomial logistic regression, with weights that redactor-train fitted. */
public final class LogisticCues implements CueClassifier {
    public static final String FILE = "cues.tsv.gz";
    /** The first line: this, then the cues in column order. Each further line is a feature and its weights. */
    public static final String HEADER = "format 1";

    public static final String BIAS = "bias";

    private final List<Cue> cues = new ArrayList<>();
    private final Map<String, float[]> weights = new HashMap<>();

    public LogisticCues(Stream<String> lines) {
        lines.map(line -> line.split("\t", -1)).forEachOrdered(this::addRow);
        if (!weights.containsKey(BIAS)) {
            throw new IllegalArgumentException("no bias");
        }
    }

    public static LogisticCues load(Path folder) throws IOException {
        Path file = folder.resolve(FILE);
        return ModelText.parse(Files.newInputStream(file), file.toString(), LogisticCues::new);
    }

    @Override
    public CueOdds classify(Side speaker, List<String> phrase, History history) {
        return classify(CueFeatures.of(speaker, phrase, history));
    }

    public CueOdds classify(Set<String> features) {
        float[] scores = requireNonNull(weights.get(BIAS)).clone();
        for (String feature : features) {
            float[] row = weights.get(feature);
            for (int cue = 0; row != null && cue < scores.length; cue++) {
                scores[cue] += row[cue];
            }
        }
        double total = 0;
        for (float score : scores) {
            total += Math.exp(score);
        }
        Map<Cue, Double> odds = new EnumMap<>(Cue.class);
        for (int cue = 0; cue < scores.length; cue++) {
            odds.put(cues.get(cue), Math.exp(scores[cue]) / total);
        }
        return new CueOdds(odds);
    }

    private void addRow(String[] fields) {
        if (cues.isEmpty()) {
            if (!fields[0].equals(HEADER)) {
                throw new IllegalArgumentException("unknown format");
            }
            Arrays.stream(fields).skip(1).map(Cue::valueOf).forEach(cues::add);
            return;
        }
        float[] row = new float[cues.size()];
        for (int cue = 0; cue < row.length; cue++) {
            row[cue] = fields[cue + 1].isEmpty() ? 0 : Float.parseFloat(fields[cue + 1]);
        }
        weights.put(fields[0], row);
    }
}
