package dev.redactor.asr.acoustic;

import dev.redactor.asr.AudioHistory;
import java.util.Arrays;
import org.jtransforms.fft.FloatFFT_1D;

/** One side's features: power spectra of 25 ms windows every 10 ms. The mel filters are the network's first layer. */
public final class Spectra {
    public static final int BINS = 101;
    /** A step's own four spectra, after the three that its convolutions reach back to. */
    static final int ROWS = 7;

    private static final int NEW_ROWS = 4;
    private static final int WINDOW = 200;
    private static final int HOP = 80;
    private static final FloatFFT_1D FFT = new FloatFFT_1D(WINDOW);
    private static final float[] HANN = new float[WINDOW];

    static {
        for (int i = 0; i < WINDOW; i++) {
            HANN[i] = (float) (0.5 - 0.5 * Math.cos(2 * Math.PI * i / WINDOW));
        }
    }

    private final float[] power = new float[ROWS * BINS];
    private final float[] window = new float[WINDOW];
    private int lastStep = -2;

    /** The array is reused by the next call. */
    public float[] of(int step, AudioHistory audio) {
        int kept = step == lastStep + 1 ? ROWS - NEW_ROWS : 0;
        System.arraycopy(power, NEW_ROWS * BINS, power, 0, kept * BINS);
        long stepEnd = (step + 1L) * NEW_ROWS * HOP;
        for (int row = kept; row < ROWS; row++) {
            audio.copy(stepEnd - (long) (ROWS - 1 - row) * HOP - WINDOW, window);
            transform(window, power, row * BINS);
        }
        lastStep = step;
        return power;
    }

    /** The spectra of the whole steps in a stretch of audio, after those that the convolutions reach back to. */
    public static float[] ofWhole(float[] samples) {
        int lead = ROWS - NEW_ROWS;
        float[] padded = new float[samples.length + (lead - 1) * HOP + WINDOW];
        System.arraycopy(samples, 0, padded, padded.length - samples.length, samples.length);
        int rows = lead + samples.length / (NEW_ROWS * HOP) * NEW_ROWS;
        float[] power = new float[rows * BINS];
        for (int row = 0; row < rows; row++) {
            transform(Arrays.copyOfRange(padded, row * HOP, row * HOP + WINDOW), power, row * BINS);
        }
        return power;
    }

    private static void transform(float[] window, float[] power, int offset) {
        for (int i = 0; i < WINDOW; i++) {
            window[i] *= HANN[i];
        }
        FFT.realForward(window);
        // JTransforms packs the two purely real bins into the first pair.
        power[offset] = window[0] * window[0];
        power[offset + BINS - 1] = window[1] * window[1];
        for (int bin = 1; bin < BINS - 1; bin++) {
            power[offset + bin] = window[2 * bin] * window[2 * bin] + window[2 * bin + 1] * window[2 * bin + 1];
        }
    }
}
