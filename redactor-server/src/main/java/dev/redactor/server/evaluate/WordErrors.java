package dev.redactor.server.evaluate;

import dev.redactor.core.evidence.Text;
import java.util.List;

/** Counts of word errors: the edit distance between what was said and what was recognised. */
record WordErrors(int errors, int words) {
    static final WordErrors NONE = new WordErrors(0, 0);

    static WordErrors between(List<String> said, List<String> recognised) {
        return new WordErrors(Text.editDistance(said, recognised), said.size());
    }

    WordErrors plus(WordErrors other) {
        return new WordErrors(errors + other.errors, words + other.words);
    }
}
