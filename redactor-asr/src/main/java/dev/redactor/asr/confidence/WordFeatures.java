package dev.redactor.asr.confidence;

import dev.redactor.core.evidence.Hypothesis;
import dev.redactor.core.evidence.NumberWords;
import dev.redactor.core.evidence.Word;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * What the confidence network is told about one recognised word. The layout is that of
 * models/recipe/streaming/confidence.py: the word's own measures, then its rivals, then its phones.
 */
public record WordFeatures(Word word, float[] values) {
    static final int MEASURES = 10;
    static final int RIVALS = 3;
    static final int RIVAL_WIDTH = 3;
    static final int PHONES = 8;
    static final int WIDTH = MEASURES + RIVALS * RIVAL_WIDTH + 2 * PHONES;

    private static final double FLOOR = 1e-4;

    /** The network's outputs for one frame. */
    public record Frame(float[] logPosteriors, float numberProbability) {}

    /** {@code states} is the word's pronunciation, and {@code frames} are those that it spans. */
    public static WordFeatures of(Word word, int[] states, List<Frame> frames, List<Hypothesis> hypotheses) {
        float[] values = new float[WIDTH];
        double[] phoneScores = new double[states.length / 2];
        for (int phone = 0; phone < phoneScores.length; phone++) {
            int state = states[2 * phone];
            phoneScores[phone] = log(frames.stream()
                    .mapToDouble(frame -> mass(frame, state, state + 1))
                    .max()
                    .orElse(0));
            if (phone < PHONES) {
                values[WIDTH - 2 * PHONES + phone] = (state + 1) / 2f;
                values[WIDTH - PHONES + phone] = (float) phoneScores[phone];
            }
        }
        int[] own = Arrays.stream(states).distinct().toArray();
        double[] measures = {
            word.confidence(),
            log(1 - word.confidence()),
            Math.log(frames.size()),
            Math.log((double) frames.size() / phoneScores.length),
            NumberWords.contains(word.text()) ? 1 : 0,
            frames.stream().mapToDouble(Frame::numberProbability).average().orElse(0),
            frames.stream()
                    .mapToDouble(frame -> log(mass(frame, own)))
                    .average()
                    .orElse(0),
            Arrays.stream(phoneScores).average().orElse(0),
            Arrays.stream(phoneScores).min().orElse(0),
            addRivals(word, hypotheses, values)
        };
        for (int i = 0; i < MEASURES; i++) {
            values[i] = (float) measures[i];
        }
        return new WordFeatures(word, values);
    }

    /** The other words that hypotheses put at the word's middle, likeliest first. Returns the log of their count. */
    private static double addRivals(Word word, List<Hypothesis> hypotheses, float[] values) {
        Map<String, Double> rivals = new HashMap<>();
        for (Hypothesis hypothesis : hypotheses) {
            Word rival = hypothesis.wordAt(word.middle());
            rivals.merge(rival == null ? "" : rival.text(), Math.exp(hypothesis.logProbability()), Double::sum);
        }
        rivals.remove(word.text());
        List<String> likeliest = rivals.keySet().stream()
                .sorted(Comparator.comparingDouble(text -> -rivals.getOrDefault(text, 0.0)))
                .toList();
        for (int rank = 0; rank < RIVALS; rank++) {
            String text = rank < likeliest.size() ? likeliest.get(rank) : "?";
            int at = MEASURES + rank * RIVAL_WIDTH;
            values[at] = (float) log(rivals.getOrDefault(text, 0.0));
            values[at + 1] = text.isEmpty() ? 1 : 0;
            values[at + 2] = !text.isEmpty() && NumberWords.contains(text) ? 1 : 0;
        }
        return Math.log(1.0 + rivals.size());
    }

    private static double mass(Frame frame, int... states) {
        double mass = 0;
        for (int state : states) {
            mass += Math.exp(frame.logPosteriors()[state]);
        }
        return mass;
    }

    private static double log(double probability) {
        return Math.log(Math.max(FLOOR, probability));
    }
}
