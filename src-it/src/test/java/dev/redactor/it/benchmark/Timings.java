package dev.redactor.it.benchmark;

import java.util.Arrays;

/** Many measurements of one duration. */
final class Timings {
    private long[] nanos = new long[1024];
    private int count;

    void add(long durationNanos) {
        if (count == nanos.length) {
            nanos = Arrays.copyOf(nanos, 2 * count);
        }
        nanos[count++] = durationNanos;
    }

    int count() {
        return count;
    }

    /** The least that this percentage of them do not exceed. Not a number if there are none. */
    double percentileMs(int percent) {
        Arrays.sort(nanos, 0, count);
        return count == 0 ? Double.NaN : nanos[(int) Math.ceil(count * (long) percent / 100.0) - 1] / 1e6;
    }
}
