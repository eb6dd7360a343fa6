package dev.redactor.train.language;

import static dev.redactor.asr.decoder.NGrams.ABSENT;
import static dev.redactor.asr.decoder.NGrams.EMPTY;

import dev.redactor.asr.decoder.LanguageModel;
import dev.redactor.asr.decoder.NGrams;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** Writes n-gram probabilities as ARPA text, with the back-off weights that make each context sum to one. */
final class Arpa {
    /** Rounded probabilities can leave a context nothing to back off with, and no word may become impossible. */
    private static final double LEAST_LEFT_OVER = 1e-3;

    private static final double NEVER = 1e-99;

    private final NGrams grams;
    private final double[] probabilities;
    private final int[] suffixes;
    /** For each context, the probability of the words listed after it: there, and after its suffix. */
    private final double[] listed;

    private final double[] listedBelow;

    private Arpa(NGrams grams, double[] probabilities) {
        this.grams = grams;
        this.probabilities = probabilities;
        suffixes = grams.suffixes();
        listed = new double[grams.size()];
        listedBelow = new double[grams.size()];
        for (int gram = grams.vocabulary().size() + 1; gram < grams.size(); gram++) {
            if (probabilities[gram] > 0) {
                int context = grams.context(gram);
                listed[context] += probabilities[gram];
                listedBelow[context] += probability(suffixes[context], grams.lastWord(gram));
            }
        }
    }

    /** An n-gram of probability 0 is left out. */
    static List<String> of(NGrams grams, double[] probabilities) {
        probabilities[grams.find(EMPTY, grams.wordId(LanguageModel.START))] = NEVER;
        return new Arpa(grams, probabilities).lines();
    }

    private List<String> lines() {
        Map<Integer, Map<String, Integer>> byOrder = new TreeMap<>();
        for (int gram = 1; gram < grams.size(); gram++) {
            if (probabilities[gram] > 0) {
                byOrder.computeIfAbsent(grams.length(gram), order -> new TreeMap<>())
                        .put(text(gram), gram);
            }
        }
        List<String> lines = new ArrayList<>(List.of("\\data\\"));
        byOrder.forEach((order, section) -> lines.add("ngram " + order + "=" + section.size()));
        byOrder.forEach((order, section) -> {
            lines.addAll(List.of("", "\\" + order + "-grams:"));
            section.forEach((text, gram) -> lines.add(
                    log10(probabilities[gram]) + "\t" + text + (listed[gram] == 0 ? "" : "\t" + log10(backOff(gram)))));
        });
        lines.addAll(List.of("", "\\end\\"));
        return lines;
    }

    private double probability(int context, int word) {
        int gram = grams.find(context, word);
        return gram != ABSENT && (context == EMPTY || probabilities[gram] > 0)
                ? probabilities[gram]
                : backOff(context) * probability(suffixes[context], word);
    }

    private double backOff(int context) {
        return Math.max(LEAST_LEFT_OVER, 1 - listed[context]) / Math.max(LEAST_LEFT_OVER, 1 - listedBelow[context]);
    }

    private String text(int gram) {
        String last = grams.vocabulary().get(grams.lastWord(gram));
        return grams.context(gram) == EMPTY ? last : text(grams.context(gram)) + " " + last;
    }

    private static double log10(double value) {
        return Math.round(Math.log10(value) * 100) / 100.0;
    }
}
