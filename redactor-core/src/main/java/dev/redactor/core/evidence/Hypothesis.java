package dev.redactor.core.evidence;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** One reading of an utterance, with its natural-log posterior. */
public record Hypothesis(List<Word> words, double logProbability) {
    public @Nullable Word wordAt(int frame) {
        for (Word word : words) {
            if (word.start() <= frame && frame < word.end()) {
                return word;
            }
        }
        return null;
    }
}
