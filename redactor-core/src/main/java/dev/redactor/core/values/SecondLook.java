package dev.redactor.core.values;

import dev.redactor.core.Frames;
import dev.redactor.core.Side;
import dev.redactor.core.evidence.Hypothesis;
import dev.redactor.core.evidence.NumberWords;
import dev.redactor.core.evidence.PhraseReading;
import dev.redactor.core.evidence.PhraseRequest;
import dev.redactor.core.evidence.Utterance;
import dev.redactor.core.evidence.Word;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Has the phrase recogniser weigh the decoder's closest readings of a secret's digits. It writes digits badly on its
 * own, but it has heard far more voices, so it chooses well between readings.
 */
public final class SecondLook {
    private static final int MOST_CANDIDATES = 6;
    /** In nats. A reading further behind the best is seldom right. */
    private static final double CONTENDING = 6;

    /** Both recognisers charge for each word, and charging twice would favour readings that drop one. */
    private static final double WORD_BONUS = 1.5;

    private static final int PADDING = Frames.ofMs(100);
    /** A posterior is never taken as nearer to 0 or 1 than this. */
    private static final double LEAST_DOUBT = 1e-3;

    private final Utterance utterance;
    private final PhraseRequest request;

    private SecondLook(Utterance utterance, List<List<String>> candidates) {
        this.utterance = utterance;
        request = new PhraseRequest(
                Side.CALLER, Math.max(0, utterance.start() - PADDING), utterance.end() - PADDING, false, candidates);
    }

    /** Null when the closest readings agree on the digits. */
    public static @Nullable SecondLook at(Utterance utterance) {
        double floor = utterance.hypotheses().get(0).logProbability() - CONTENDING;
        List<List<String>> candidates = utterance.hypotheses().stream()
                .limit(MOST_CANDIDATES)
                .filter(each -> each.logProbability() > floor)
                .map(each -> Word.texts(each.words()))
                .toList();
        long numbers = candidates.stream()
                .map(words -> words.stream().filter(NumberWords::contains).toList())
                .distinct()
                .count();
        int length = utterance.end() - utterance.start();
        return numbers > 1 && length > PADDING && length <= PhraseRequest.MAX_FRAMES
                ? new SecondLook(utterance, candidates)
                : null;
    }

    public PhraseRequest request() {
        return request;
    }

    /** The utterance with its readings reweighed. Those that were not scored keep their place behind the rest. */
    public Utterance revised(PhraseReading reading) {
        List<Hypothesis> before = utterance.hypotheses();
        double[] scores = new double[reading.scores().length];
        Arrays.setAll(
                scores,
                i -> reading.scores()[i] + WORD_BONUS * before.get(i).words().size());
        double worst = Arrays.stream(scores).min().orElse(0);
        List<Hypothesis> after = Hypothesis.normalised(IntStream.range(0, before.size())
                .mapToObj(i -> new Hypothesis(
                        before.get(i).words(),
                        before.get(i).logProbability() + (i < scores.length ? scores[i] : worst)))
                .toList());
        return new Utterance(
                utterance.start(),
                utterance.end(),
                after.stream()
                        .map(each -> each.withConfidences(word -> confidence(word, before, after)))
                        .toList());
    }

    /** Both recognisers heard the same audio, so only half of the change in a word's odds is new evidence. */
    private static double confidence(Word word, List<Hypothesis> before, List<Hypothesis> after) {
        double change = odds(Hypothesis.posterior(word, after)) / odds(Hypothesis.posterior(word, before));
        double odds = odds(word.confidence()) * Math.sqrt(change);
        return odds / (1 + odds);
    }

    private static double odds(double probability) {
        return (probability + LEAST_DOUBT) / (Math.max(0, 1 - probability) + LEAST_DOUBT);
    }
}
