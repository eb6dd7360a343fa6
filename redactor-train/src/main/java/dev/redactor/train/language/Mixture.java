package dev.redactor.train.language;

import static dev.redactor.asr.decoder.LanguageModel.END;
import static dev.redactor.asr.decoder.LanguageModel.START;
import static dev.redactor.asr.decoder.NGrams.ABSENT;
import static dev.redactor.asr.decoder.NGrams.EMPTY;

import dev.redactor.asr.decoder.LanguageModel;
import dev.redactor.asr.decoder.NGrams;
import dev.redactor.core.evidence.NumberWords;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.stream.IntStream;

/** Interpolates language models linearly into one back-off model. The first is the general one. */
final class Mixture {
    /** Cues and numbers are rare in a site's text, and must still be recognised. */
    private static final double LEAST_GENERAL_WEIGHT = 0.25;
    /** Masked text cannot teach how a number goes on. */
    private static final double GENERAL_WEIGHT_IN_NUMBERS = 0.9;
    /** The words that only one model knows must stay possible. */
    private static final double LEAST_WEIGHT = 0.01;

    private static final int FITTING_ROUNDS = 50;
    /** What a model may add to the general one, which bounds a node's start-up time and memory. */
    private static final int MOST_GRAMS = 250_000;

    private final List<LanguageModel> models;
    private final double[] weights;

    Mixture(List<LanguageModel> models, double[] weights) {
        this.models = models;
        this.weights = weights;
    }

    /** The weights that give these sentences the least perplexity, by expectation-maximisation. */
    static double[] weightsFor(List<LanguageModel> models, List<List<String>> sentences) {
        List<double[]> columns = models.stream()
                .map(model -> Perplexity.probabilities(model, sentences))
                .toList();
        double[] weights = new double[models.size()];
        Arrays.fill(weights, 1.0 / weights.length);
        for (int round = 0; round < FITTING_ROUNDS; round++) {
            double[] shares = new double[weights.length];
            for (int word = 0; word < columns.get(0).length; word++) {
                double mixed = 0;
                for (int model = 0; model < weights.length; model++) {
                    mixed += weights[model] * columns.get(model)[word];
                }
                for (int model = 0; mixed > 0 && model < weights.length; model++) {
                    shares[model] += weights[model] * columns.get(model)[word] / mixed;
                }
            }
            double[] floored = Arrays.stream(normalised(shares))
                    .map(share -> Math.max(LEAST_WEIGHT, share))
                    .toArray();
            weights = withGeneralAtLeast(LEAST_GENERAL_WEIGHT, normalised(floored));
        }
        return weights;
    }

    /** Each word of the vocabulary must be known to one of the models. */
    List<String> arpa(Collection<String> vocabulary) {
        NGrams merged = new NGrams();
        merged.addWord(START);
        merged.addWord(END);
        vocabulary.forEach(merged::addWord);
        mergeGrams(merged);
        boolean[] isNumber = new boolean[merged.vocabulary().size()];
        IntStream.range(0, isNumber.length)
                .forEach(word -> isNumber[word] =
                        NumberWords.contains(merged.vocabulary().get(word)));
        double[] inNumbers = withGeneralAtLeast(GENERAL_WEIGHT_IN_NUMBERS, weights);
        double[] probabilities = new double[merged.size()];
        for (int index = 0; index < models.size(); index++) {
            LanguageModel model = models.get(index);
            int[] words = merged.vocabulary().stream().mapToInt(model::wordId).toArray();
            int[] states = new int[merged.size()];
            for (int gram = 1; gram < merged.size(); gram++) {
                int context = merged.context(gram);
                int word = words[merged.lastWord(gram)];
                double weight = (context != EMPTY && isNumber[merged.lastWord(context)] ? inNumbers : weights)[index];
                probabilities[gram] += word == ABSENT ? 0 : weight * Math.exp(model.score(states[context], word));
                states[gram] = model.next(states[context], word);
            }
        }
        return Arpa.of(merged, probabilities);
    }

    private void mergeGrams(NGrams merged) {
        List<int[]> places = new ArrayList<>();
        for (LanguageModel model : models) {
            places.add(wanted(model, places.isEmpty() ? Integer.MAX_VALUE : MOST_GRAMS));
        }
        for (int length = 1; length <= SiteLanguage.HIGHEST_ORDER; length++) {
            for (int index = 0; index < models.size(); index++) {
                NGrams grams = models.get(index).grams();
                int[] place = places.get(index);
                for (int gram = 1; gram < grams.size(); gram++) {
                    if (place[gram] != ABSENT && grams.length(gram) == length) {
                        int context = place[grams.context(gram)];
                        int word = merged.wordId(grams.vocabulary().get(grams.lastWord(gram)));
                        place[gram] = context == ABSENT || word == ABSENT ? ABSENT : merged.add(context, word);
                    }
                }
            }
        }
    }

    /** Marks all but the likeliest n-grams as absent. None is likelier than its context, so the tree stays whole. */
    private static int[] wanted(LanguageModel model, int most) {
        NGrams grams = model.grams();
        double[] scores = new double[grams.size()];
        for (int gram = 1; gram < scores.length; gram++) {
            int word = grams.lastWord(gram) == model.wordId(START) ? model.wordId(END) : grams.lastWord(gram);
            scores[gram] = scores[grams.context(gram)] + model.score(grams.context(gram), word);
        }
        double[] sorted = scores.clone();
        Arrays.sort(sorted);
        double least = sorted[Math.max(0, sorted.length - most)];
        return Arrays.stream(scores)
                .mapToInt(score -> score >= least ? EMPTY : ABSENT)
                .toArray();
    }

    private static double[] withGeneralAtLeast(double least, double[] weights) {
        if (weights[0] >= least) {
            return weights;
        }
        double[] raised = Arrays.stream(weights)
                .map(weight -> weight * (1 - least) / (1 - weights[0]))
                .toArray();
        raised[0] = least;
        return raised;
    }

    private static double[] normalised(double[] shares) {
        double total = Arrays.stream(shares).sum();
        return Arrays.stream(shares)
                .map(share -> total == 0 ? 1.0 / shares.length : share / total)
                .toArray();
    }
}
