package dev.redactor.server.evaluate;

import java.util.List;
import java.util.stream.IntStream;

/** Counts of word errors: the edit distance between what was said and what was recognised. */
record WordErrors(int errors, int words) {
    static final WordErrors NONE = new WordErrors(0, 0);

    static WordErrors between(List<String> said, List<String> recognised) {
        int[] row = IntStream.rangeClosed(0, recognised.size()).toArray();
        for (String word : said) {
            int diagonal = row[0]++;
            for (int i = 1; i < row.length; i++) {
                int substituted = diagonal + (word.equals(recognised.get(i - 1)) ? 0 : 1);
                diagonal = row[i];
                row[i] = Math.min(substituted, 1 + Math.min(row[i], row[i - 1]));
            }
        }
        return new WordErrors(row[row.length - 1], said.size());
    }

    WordErrors plus(WordErrors other) {
        return new WordErrors(errors + other.errors, words + other.words);
    }
}
