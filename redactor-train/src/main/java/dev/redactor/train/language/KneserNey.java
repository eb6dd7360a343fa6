package dev.redactor.train.language;

import static dev.redactor.asr.decoder.LanguageModel.END;
import static dev.redactor.asr.decoder.LanguageModel.START;
import static dev.redactor.asr.decoder.NGrams.ABSENT;
import static dev.redactor.asr.decoder.NGrams.EMPTY;

import dev.redactor.asr.decoder.LanguageModel;
import dev.redactor.asr.decoder.NGrams;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;

/** An interpolated Kneser-Ney language model. */
public final class KneserNey {
    private static final double DISCOUNT = 0.75;

    private final NGrams grams = new NGrams();
    private final int start = grams.addWord(START);
    private int[] sightings = new int[0];
    private final double[] probabilities;

    /** N-grams of three words or more are dropped when seen fewer than {@code fewestSightings} times. */
    public KneserNey(List<List<String>> sentences, int order, int fewestSightings) {
        count(sentences, order);
        probabilities = estimate(fewestSightings);
    }

    public List<String> arpa() {
        return Arpa.of(grams, probabilities);
    }

    public LanguageModel model() {
        return new LanguageModel(arpa().stream());
    }

    /** Goes over the text once for each order, lengthening the n-gram that ends at each place. */
    private void count(List<List<String>> sentences, int order) {
        int[] words = sentences.stream()
                .flatMap(sentence -> Stream.of(List.of(START), sentence, List.of(END)))
                .flatMap(List::stream)
                .mapToInt(word -> grams.lastWord(grams.addWord(word)))
                .toArray();
        int[] ending = new int[words.length];
        for (int length = 1; length <= order; length++) {
            for (int i = words.length - 1; i >= 0; i--) {
                boolean opens = words[i] == grams.lastWord(start);
                int context = length == 1 ? EMPTY : opens ? ABSENT : ending[i - 1];
                ending[i] = context == ABSENT ? ABSENT : grams.add(context, words[i]);
            }
            sightings = Arrays.copyOf(sightings, grams.size());
            Arrays.stream(ending)
                    .filter(gram -> gram != ABSENT && gram != start)
                    .forEach(gram -> sightings[gram]++);
        }
    }

    private double[] estimate(int fewestSightings) {
        int[] suffixes = grams.suffixes();
        // An n-gram counts its distinct predecessors. The longest, and those that open a sentence, have none.
        int[] counts = new int[grams.size()];
        Arrays.stream(suffixes).forEach(suffix -> counts[suffix]++);
        double[] totals = new double[grams.size()];
        double[] kept = new double[grams.size()];
        for (int gram = start + 1; gram < grams.size(); gram++) {
            counts[gram] = counts[gram] > 0 ? counts[gram] : sightings[gram];
            totals[grams.context(gram)] += counts[gram];
            if (sightings[gram] < fewestSightings && grams.length(gram) > 2) {
                counts[gram] = 0;
            } else {
                kept[grams.context(gram)] += counts[gram] - DISCOUNT;
            }
        }
        double[] estimates = new double[grams.size()];
        estimates[EMPTY] = 1.0 / (grams.vocabulary().size() - 1);
        for (int gram = start + 1; gram < grams.size(); gram++) {
            int context = grams.context(gram);
            double spare = totals[context] - kept[context];
            estimates[gram] = counts[gram] == 0
                    ? 0
                    : (counts[gram] - DISCOUNT + spare * estimates[suffixes[gram]]) / totals[context];
        }
        return estimates;
    }
}
