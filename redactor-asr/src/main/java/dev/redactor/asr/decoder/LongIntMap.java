package dev.redactor.asr.decoder;

import java.util.Arrays;

/** A map from non-negative longs to ints that allocates nothing as it is used. */
final class LongIntMap {
    static final int ABSENT = -1;

    private final long[] keys;
    private final int[] values;

    /** Holds up to {@code entries}. */
    LongIntMap(int entries) {
        int capacity = Integer.highestOneBit(Math.max(2, entries) * 3);
        keys = new long[capacity];
        values = new int[capacity];
        clear();
    }

    static long pair(int first, int second) {
        return (long) first << 32 | second;
    }

    /** Fibonacci hashing, for a capacity that is a power of two. */
    static int firstSlot(long key, int capacity) {
        return (int) ((key * 0x9E3779B97F4A7C15L) >>> (Long.numberOfLeadingZeros(capacity) + 1));
    }

    void clear() {
        Arrays.fill(values, ABSENT);
    }

    int get(long key) {
        return values[slot(key)];
    }

    void put(long key, int value) {
        int slot = slot(key);
        keys[slot] = key;
        values[slot] = value;
    }

    private int slot(long key) {
        int slot = firstSlot(key, keys.length);
        while (values[slot] != ABSENT && keys[slot] != key) {
            slot = (slot + 1) & (keys.length - 1);
        }
        return slot;
    }
}
