package dev.redactor.asr;

import dev.redactor.core.Frames;
import java.util.Arrays;

/** One side's recent samples, by their position in the call. Before the call there is silence. */
public final class AudioHistory {
    private static final int TIME_TO_ASK = Frames.ofMs(3000);

    private final int capacity;
    private final short[] ring;
    private int frames;

    /** Requests reach back at most this many frames. */
    public AudioHistory(int reach) {
        capacity = reach + TIME_TO_ASK;
        ring = new short[capacity * Frames.SAMPLES];
    }

    public void add(short[] frame) {
        System.arraycopy(frame, 0, ring, frames++ % capacity * Frames.SAMPLES, Frames.SAMPLES);
    }

    public int frames() {
        return frames;
    }

    /** Fills {@code out} with the samples from {@code first} on, scaled to ±1. */
    public void copy(long first, float[] out) {
        long oldest = (long) Math.max(0, frames - capacity) * Frames.SAMPLES;
        int from = (int) Math.min(out.length, Math.max(0, oldest - first));
        int to = (int) Math.max(from, Math.min(out.length, (long) frames * Frames.SAMPLES - first));
        Arrays.fill(out, 0);
        while (from < to) {
            int at = Math.floorMod(first + from, ring.length);
            int run = Math.min(to - from, ring.length - at);
            for (int i = 0; i < run; i++) {
                out[from + i] = ring[at + i] / 32768f;
            }
            from += run;
        }
    }
}
