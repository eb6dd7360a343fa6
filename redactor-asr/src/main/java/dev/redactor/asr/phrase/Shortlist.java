package dev.redactor.asr.phrase;

import java.util.Arrays;
import java.util.stream.IntStream;

/**
 * The tokens that Moonshine can write. Its vocabulary was made for many languages and for code, and training on English
 * speech pushed every token that it never met the same way. Leaving those out halves the output layer.
 */
final class Shortlist {
    private static final int KEPT = 18_000;
    /** The marks for unknown, first and last, which keep their ids. */
    private static final int MARKS = 3;
    /** The vocabulary ends in spare ids, which show the direction of an unused token. */
    private static final int SPARE = 512;

    private Shortlist() {}

    /** Ascending ids, from the embedding with a row for each token. */
    static int[] of(Matrix embedding) {
        float[] row = new float[embedding.columns()];
        float[] unused = new float[row.length];
        for (int token = embedding.rows() - SPARE; token < embedding.rows(); token++) {
            embedding.source().read(token, row);
            for (int i = 0; i < row.length; i++) {
                unused[i] += row[i];
            }
        }
        double[] likeness = new double[embedding.rows()];
        for (int token = 0; token < likeness.length; token++) {
            embedding.source().read(token, row);
            likeness[token] = token < MARKS ? Double.NEGATIVE_INFINITY : dot(row, unused) / Math.sqrt(dot(row, row));
        }
        double bar = Arrays.stream(likeness).sorted().skip(KEPT).findFirst().orElse(Double.POSITIVE_INFINITY);
        return IntStream.range(0, likeness.length)
                .filter(token -> likeness[token] < bar)
                .toArray();
    }

    private static float dot(float[] one, float[] other) {
        float sum = 0;
        for (int i = 0; i < one.length; i++) {
            sum += one[i] * other[i];
        }
        return sum;
    }
}
