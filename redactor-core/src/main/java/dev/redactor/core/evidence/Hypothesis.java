package dev.redactor.core.evidence;

import java.util.Comparator;
import java.util.List;
import java.util.function.ToDoubleFunction;
import org.jspecify.annotations.Nullable;

/** One reading of an utterance, with its natural-log posterior. */
public record Hypothesis(List<Word> words, double logProbability) {
    /** The same readings, best first, with their scores turned into posteriors. */
    public static List<Hypothesis> normalised(List<Hypothesis> scored) {
        double top =
                scored.stream().mapToDouble(Hypothesis::logProbability).max().orElse(0);
        double total = top
                + Math.log(scored.stream()
                        .mapToDouble(each -> Math.exp(each.logProbability - top))
                        .sum());
        return scored.stream()
                .map(each -> new Hypothesis(each.words, each.logProbability - total))
                .sorted(Comparator.comparingDouble(each -> -each.logProbability))
                .toList();
    }

    /** The share of the readings that have this word at its place. */
    public static double posterior(Word word, List<Hypothesis> hypotheses) {
        double posterior = 0;
        for (Hypothesis hypothesis : hypotheses) {
            Word rival = hypothesis.wordAt(word.middle());
            posterior += rival != null && rival.text().equals(word.text()) ? Math.exp(hypothesis.logProbability) : 0;
        }
        return posterior;
    }

    public Hypothesis withConfidences(ToDoubleFunction<Word> confidence) {
        return new Hypothesis(
                words.stream()
                        .map(word -> word.withConfidence((float) confidence.applyAsDouble(word)))
                        .toList(),
                logProbability);
    }

    public @Nullable Word wordAt(int frame) {
        for (Word word : words) {
            if (word.start() <= frame && frame < word.end()) {
                return word;
            }
        }
        return null;
    }
}
