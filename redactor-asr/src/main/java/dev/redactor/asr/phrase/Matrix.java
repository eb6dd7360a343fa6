package dev.redactor.asr.phrase;

/**
 * Weights with a row for each input and a column for each output, read a row at a time to spare memory.
 *
 * @param grid the spacing of the values if they were published as integers, else 0
 */
record Matrix(int rows, int columns, float grid, Rows source) {
    /** Eight bits can overflow on processors without VNNI. */
    private static final int LEVELS = 127;

    interface Rows {
        void read(int row, float[] out);
    }

    /** A weight is its column's scale times its distance from the column's zero. */
    record Integers(byte[] values, float[] scales, byte[] zeros) {}

    /** The columns of both, so that one product does the work of two. */
    Matrix beside(Matrix right) {
        float[] rest = new float[right.columns];
        return new Matrix(rows, columns + right.columns, 0, (row, out) -> {
            source.read(row, out);
            right.source.read(row, rest);
            System.arraycopy(rest, 0, out, columns, rest.length);
        });
    }

    float[] floats() {
        float[] all = new float[rows * columns];
        float[] row = new float[columns];
        for (int i = 0; i < rows; i++) {
            source.read(i, row);
            System.arraycopy(row, 0, all, i * columns, columns);
        }
        return all;
    }

    /** Signed bytes, which processors multiply several times faster than floats or the published unsigned ones. */
    Integers integers() {
        float[] row = new float[columns];
        float[] lowest = new float[columns];
        float[] highest = new float[columns];
        for (int i = 0; i < rows; i++) {
            source.read(i, row);
            widen(lowest, highest, row);
        }
        Integers result = new Integers(new byte[rows * columns], new float[columns], new byte[columns]);
        for (int column = 0; column < columns; column++) {
            // Where the published values fit as they are, keeping their spacing loses nothing.
            result.scales[column] =
                    Math.max(Math.max(grid, Float.MIN_NORMAL), (highest[column] - lowest[column]) / LEVELS);
            result.zeros[column] = (byte) (Math.round(-lowest[column] / result.scales[column]) - (LEVELS + 1) / 2);
        }
        for (int i = 0; i < rows; i++) {
            source.read(i, row);
            round(row, result, i * columns);
        }
        return result;
    }

    private static void widen(float[] lowest, float[] highest, float[] row) {
        for (int column = 0; column < row.length; column++) {
            lowest[column] = row[column] < lowest[column] ? row[column] : lowest[column];
            highest[column] = row[column] > highest[column] ? row[column] : highest[column];
        }
    }

    private static void round(float[] row, Integers into, int offset) {
        for (int column = 0; column < row.length; column++) {
            into.values[offset + column] = (byte) (Math.round(row[column] / into.scales[column]) + into.zeros[column]);
        }
    }
}
