package dev.redactor.train.cues;

import dev.redactor.core.dialogue.Cue;
import dev.redactor.core.dialogue.History;
import dev.redactor.nlu.cues.CueFeatures;
import dev.redactor.nlu.cues.CueWeights;
import dev.redactor.nlu.cues.LogisticCues;
import dev.redactor.train.cues.Evidence.Phrase;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import smile.math.BFGS;
import smile.math.DifferentiableMultivariateFunction;
import smile.math.MathEx;

/**
 * Fits what a site adds to the base classifier's weights. L2 pulls the additions to zero, so wording that the site
 * never uses keeps its meaning. An example is right when any of its cues is named.
 */
final class SiteWeights implements DifferentiableMultivariateFunction {
    private static final double L2 = 1.5;
    private static final int CORRECTIONS = 5;
    private static final double TOLERANCE = 1e-4;
    private static final int MOST_ITERATIONS = 60;
    private static final int FEWEST_SIGHTINGS = 2;
    /** Each phrase is also learnt as a recogniser might garble it. */
    private static final double[] ERROR_RATES = {0, 0.1, 0.25};

    record Example(Phrase phrase, Set<Cue> cues, double weight) {}

    private record Row(int[] columns, double[] baseScores, boolean[] fits, double weight) {}

    private final int width;
    private final List<Row> rows;

    private SiteWeights(int width, List<Row> rows) {
        this.width = width;
        this.rows = rows;
    }

    static LogisticCues fit(LogisticCues base, List<Example> examples, Mishearing mishearing) {
        List<Example> heard = new ArrayList<>();
        Map<String, Integer> sightings = new TreeMap<>();
        for (Example example : examples) {
            for (double errorRate : ERROR_RATES) {
                Phrase phrase = mishearing.of(example.phrase(), errorRate);
                heard.add(new Example(phrase, example.cues(), example.weight() / ERROR_RATES.length));
                wording(phrase).forEach(feature -> sightings.merge(feature, 1, Integer::sum));
            }
        }
        Map<String, Integer> columns = new HashMap<>();
        sightings.values().removeIf(count -> count < FEWEST_SIGHTINGS);
        sightings.keySet().forEach(feature -> columns.put(feature, columns.size()));
        if (columns.isEmpty()) {
            return base;
        }
        int width = base.cues().size();
        double[] weights = new double[columns.size() * width];
        List<Row> rows = heard.stream().map(each -> row(each, base, columns)).toList();
        BFGS.minimize(new SiteWeights(width, rows), CORRECTIONS, weights, TOLERANCE, MOST_ITERATIONS);
        Map<String, float[]> table = new HashMap<>();
        columns.forEach((feature, column) ->
                WeightTable.put(table, feature, Arrays.copyOfRange(weights, column * width, (column + 1) * width)));
        return base.plus(new CueWeights(base.cues(), table));
    }

    @Override
    public double f(double[] weights) {
        return g(weights, new double[weights.length]);
    }

    /** The loss, and its gradient. */
    @Override
    public double g(double[] weights, double[] gradient) {
        Arrays.setAll(gradient, i -> L2 * weights[i]);
        double loss = L2 / 2 * MathEx.dot(weights, weights);
        for (Row row : rows) {
            double[] odds = row.baseScores().clone();
            for (int column : row.columns()) {
                for (int cue = 0; cue < width; cue++) {
                    odds[cue] += weights[column * width + cue];
                }
            }
            MathEx.softmax(odds);
            double right = Double.MIN_NORMAL;
            for (int cue = 0; cue < width; cue++) {
                right += row.fits()[cue] ? odds[cue] : 0;
            }
            loss -= row.weight() * Math.log(right);
            for (int cue = 0; cue < width; cue++) {
                odds[cue] = row.weight() * (odds[cue] - (row.fits()[cue] ? odds[cue] / right : 0));
            }
            for (int column : row.columns()) {
                for (int cue = 0; cue < width; cue++) {
                    gradient[column * width + cue] += odds[cue];
                }
            }
        }
        return loss;
    }

    private static Row row(Example example, LogisticCues base, Map<String, Integer> columns) {
        Phrase phrase = example.phrase();
        boolean[] fits = new boolean[base.cues().size()];
        example.cues().forEach(cue -> fits[base.cues().indexOf(cue)] = true);
        return new Row(
                wording(phrase).stream()
                        .map(columns::get)
                        .filter(Objects::nonNull)
                        .mapToInt(column -> column)
                        .toArray(),
                base.scores(CueFeatures.of(phrase.speaker(), phrase.words(), new History())),
                fits,
                example.weight());
    }

    private static Set<String> wording(Phrase phrase) {
        return CueFeatures.ofWording(phrase.speaker(), phrase.words());
    }
}
