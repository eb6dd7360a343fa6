package dev.redactor.asr.look;

import dev.redactor.asr.confidence.WordFeatures;
import dev.redactor.asr.decoder.Lexicon;
import dev.redactor.core.evidence.Hypothesis;
import dev.redactor.core.evidence.NumberWords;
import dev.redactor.core.evidence.Word;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;
import java.util.stream.Stream;

/**
 * The second look at a secret's digits. It searches the audio afresh, weighs what it finds together with the streaming
 * decoder's readings, and gives each word its confidence. Any number of threads may use it at once.
 */
public final class DigitReader {
    /** In nats: the most that a reading loses by being unlikely, or unknown, to the streaming decoder. */
    private static final double FIRST_PASS_VETO = 5;
    /** Both networks charge for each word, and charging twice would favour readings that drop one. */
    private static final double WORD_BONUS = 1;
    /** Both heard the same audio, so their summed scores overstate the evidence. */
    private static final double EVIDENCE_SHARE = 0.8;

    private static final double RARER_NUMBER_WORD = 0.15;
    private static final double OTHER_WORD = 0.05;

    /** The priors are rough, so they count for half against a reading that only the search found. */
    private static final double RARITY_SHARE = 0.5;

    private static final int MOST_HYPOTHESES = 16;
    /** The search would offer each of these beside its digit, and they would split its probability. */
    private static final Set<String> HOMOPHONES = Set.of("o", "owe", "won", "to", "too", "for", "ate");

    private final Function<float[], PhoneOdds> network;
    private final Lexicon lexicon;
    private final Function<List<WordFeatures>, float[]> confidence;

    public DigitReader(
            Function<float[], PhoneOdds> network, Lexicon lexicon, Function<List<WordFeatures>, float[]> confidence) {
        this.network = network;
        this.lexicon = lexicon;
        this.confidence = confidence;
    }

    /** Word times, in and out, are counted from the first sample. */
    public List<Hypothesis> read(float[] samples, List<Hypothesis> firstPass) {
        PhoneOdds odds = network.apply(samples);
        Map<List<String>, Hypothesis> candidates = new LinkedHashMap<>();
        for (Hypothesis each : firstPass) {
            candidates.put(
                    Word.texts(each.words()),
                    new Hypothesis(each.words(), Math.max(-FIRST_PASS_VETO, each.logProbability())));
        }
        for (List<Word> found :
                new WordSearch(vocabulary(firstPass), this::phones, DigitReader::prior).readings(odds)) {
            double unknown = -FIRST_PASS_VETO - rarity(found, firstPass.get(0));
            candidates.putIfAbsent(Word.texts(found), new Hypothesis(timedLike(firstPass.get(0), found), unknown));
        }
        List<Hypothesis> weighed = Hypothesis.normalised(candidates.values().stream()
                .map(each -> new Hypothesis(each.words(), EVIDENCE_SHARE * score(each, odds)))
                .toList());
        List<Hypothesis> kept = weighed.subList(0, Math.min(MOST_HYPOTHESES, weighed.size()));
        List<Hypothesis> rated = new ArrayList<>();
        for (Hypothesis each : kept) {
            Hypothesis withPosteriors = each.withConfidences(word -> Hypothesis.posterior(word, kept));
            rated.add(rated.isEmpty() ? rated(withPosteriors, odds, kept, firstPass) : withPosteriors);
        }

        return rated;
    }

    private double score(Hypothesis candidate, PhoneOdds odds) {
        int[] phones = candidate.words().stream()
                .flatMapToInt(word -> Arrays.stream(phones(word.text())))
                .toArray();
        return odds.logLikelihood(phones)
                + candidate.logProbability()
                + WORD_BONUS * candidate.words().size();
    }

    /** Puts the confidence network's estimate in place of each word's posterior. */
    private Hypothesis rated(Hypothesis best, PhoneOdds odds, List<Hypothesis> all, List<Hypothesis> firstPass) {
        List<Word> words = best.words();
        if (words.isEmpty()) {
            return best;
        }
        float[] estimates = confidence.apply(words.stream()
                .map(word -> WordFeatures.of(word, phones(word.text()), odds.around(word), all, firstPass))
                .toList());
        // Digits that repeat run into each other and look doubtful, but only their count is in doubt.
        float counted = (float) all.stream()
                .filter(each -> numbers(each).equals(numbers(best)))
                .mapToDouble(each -> Math.exp(each.logProbability()))
                .sum();
        for (int i = 1; i < words.size(); i++) {
            if (words.get(i).text().equals(words.get(i - 1).text())) {
                estimates[i - 1] = Math.max(estimates[i - 1], counted);
                estimates[i] = Math.max(estimates[i], counted);
            }
        }
        return best.withConfidences(word -> estimates[words.indexOf(word)]);
    }

    private static List<String> numbers(Hypothesis reading) {
        return Word.texts(reading.words()).stream()
                .filter(NumberWords::contains)
                .toList();
    }

    /** The number words, and any other that the streaming decoder heard. */
    private List<String> vocabulary(List<Hypothesis> firstPass) {
        return Stream.concat(NumberWords.all(), firstPass.stream().flatMap(each -> Word.texts(each.words()).stream()))
                .filter(word -> !HOMOPHONES.contains(word) && lexicon.has(word))
                .distinct()
                .toList();
    }

    private int[] phones(String word) {
        int[] states = lexicon.states(word);
        int[] phones = new int[states.length / 2];
        Arrays.setAll(phones, i -> states[2 * i + 1] / 2);
        return phones;
    }

    private static double prior(String word) {
        int cardinal = NumberWords.cardinal(word);
        return cardinal >= 0 && cardinal <= 9 ? 1 : NumberWords.contains(word) ? RARER_NUMBER_WORD : OTHER_WORD;
    }

    /** In nats: how much less likely the words are than those of the other reading, by their priors alone. */
    private static double rarity(List<Word> words, Hypothesis other) {
        ToDoubleFunction<List<Word>> cost = list ->
                list.stream().mapToDouble(word -> -Math.log(prior(word.text()))).sum();
        return RARITY_SHARE * Math.max(0, cost.applyAsDouble(words) - cost.applyAsDouble(other.words()));
    }

    /** The streaming decoder knows better where a word begins and ends. */
    private static List<Word> timedLike(Hypothesis streamed, List<Word> found) {
        List<Word> timed = new ArrayList<>();
        for (Word word : found) {
            Word same = streamed.wordAt(word.middle());
            timed.add(same != null && same.text().equals(word.text()) && !timed.contains(same) ? same : word);
        }
        return timed;
    }
}
