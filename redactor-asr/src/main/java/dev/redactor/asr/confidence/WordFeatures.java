package dev.redactor.asr.confidence;

import dev.redactor.asr.look.PhoneOdds;
import dev.redactor.core.evidence.Hypothesis;
import dev.redactor.core.evidence.NumberWords;
import dev.redactor.core.evidence.Word;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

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

    /** {@code steps} are the phones' odds around the word, whose own confidence is still its posterior. */
    public static WordFeatures of(
            Word word, int[] phones, List<double[]> steps, List<Hypothesis> hypotheses, List<Hypothesis> firstPass) {
        float[] values = new float[WIDTH];
        double[] phoneScores = new double[phones.length];
        for (int i = 0; i < phones.length; i++) {
            int phone = phones[i];
            phoneScores[i] =
                    log(steps.stream().mapToDouble(step -> step[phone]).max().orElse(0));
            if (i < PHONES) {
                values[WIDTH - 2 * PHONES + i] = phone;
                values[WIDTH - PHONES + i] = (float) phoneScores[i];
            }
        }
        int[] own = IntStream.concat(IntStream.of(PhoneOdds.BLANK), Arrays.stream(phones))
                .distinct()
                .toArray();
        double[] measures = {
            word.confidence(),
            log(1 - word.confidence()),
            Math.log(steps.size()),
            Math.log((double) steps.size() / phones.length),
            NumberWords.contains(word.text()) ? 1 : 0,
            2 * Hypothesis.posterior(word, firstPass),
            steps.stream()
                    .mapToDouble(step -> log(
                            Arrays.stream(own).mapToDouble(phone -> step[phone]).sum()))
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

    private static double log(double probability) {
        return Math.log(Math.max(FLOOR, probability));
    }
}
