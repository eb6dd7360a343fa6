package dev.redactor.train.language;

import static dev.redactor.asr.decoder.NGrams.ABSENT;

import dev.redactor.asr.decoder.LanguageModel;
import dev.redactor.core.evidence.NumberWords;
import dev.redactor.train.site.SiteCall;
import java.util.Arrays;
import java.util.List;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;

/** How well a model foresees some calls' words. Number words are left out, since masking has removed most. */
public final class Perplexity {
    private final double[] probabilities;

    public Perplexity(LanguageModel model, List<SiteCall> calls) {
        probabilities = probabilities(model, Sentences.ofSite(calls, word -> true));
    }

    public double unknownShare() {
        return Arrays.stream(probabilities)
                .map(each -> each == 0 ? 1 : 0)
                .average()
                .orElse(0);
    }

    /** Over the words that the other model knows too, since perplexities over different words do not compare. */
    public double beside(Perplexity other) {
        return Math.exp(-IntStream.range(0, probabilities.length)
                .filter(word -> probabilities[word] > 0 && other.probabilities[word] > 0)
                .mapToDouble(word -> Math.log(probabilities[word]))
                .average()
                .orElse(0));
    }

    /** 0 for an unknown word. */
    static double[] probabilities(LanguageModel model, List<List<String>> sentences) {
        DoubleStream.Builder probabilities = DoubleStream.builder();
        for (List<String> sentence : sentences) {
            int state = model.start();
            for (String text : sentence) {
                int word = model.wordId(text);
                if (!NumberWords.contains(text)) {
                    probabilities.add(word == ABSENT ? 0 : Math.exp(model.score(state, word)));
                }
                state = model.next(state, word);
            }
        }
        return probabilities.build().toArray();
    }
}
