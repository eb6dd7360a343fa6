package dev.redactor.media.dtmf;

import dev.redactor.core.CallerFrame;
import dev.redactor.core.Frames;
import java.util.Arrays;

/** Finds a keypad's two tones in 20 ms of audio, with Goertzel filters. */
final class Tones {
    private static final int[] HZ = {697, 770, 852, 941, 1209, 1336, 1477, 1633};
    private static final String KEYS = "123A456B789C*0#D";
    private static final float[] COEFFICIENTS = new float[HZ.length];
    /** The two tones' share of all the energy. Speech seldom comes near it, and noise and codecs leave this much. */
    private static final double PURITY = 0.65;
    /** Q.24 allows 8 dB between the tones, and a poor line adds to that. */
    private static final double MOST_TWIST = 16;
    /** About -52 dBFS. */
    private static final double LEAST_ENERGY = 80.0 * 80 * Frames.SAMPLES;

    static {
        for (int i = 0; i < HZ.length; i++) {
            COEFFICIENTS[i] = (float) (2 * Math.cos(2 * Math.PI * HZ[i] / Frames.RATE));
        }
    }

    private final float[] last = new float[HZ.length];
    private final float[] beforeLast = new float[HZ.length];

    /** The key sounding in the frame's worth of samples from {@code start}, or {@link CallerFrame#NO_KEY}. */
    char keyIn(short[] samples, int start) {
        double energy = 0;
        for (int i = start; i < start + Frames.SAMPLES; i++) {
            energy += samples[i] * samples[i];
        }
        if (energy < LEAST_ENERGY) {
            return CallerFrame.NO_KEY;
        }
        Arrays.fill(last, 0);
        Arrays.fill(beforeLast, 0);
        for (int i = start; i < start + Frames.SAMPLES; i++) {
            for (int tone = 0; tone < HZ.length; tone++) {
                float state = samples[i] + COEFFICIENTS[tone] * last[tone] - beforeLast[tone];
                beforeLast[tone] = last[tone];
                last[tone] = state;
            }
        }
        int row = strongest(0);
        int column = strongest(4);
        double low = energyAt(row);
        double high = energyAt(column);
        boolean isKey = low + high > PURITY * energy && low < MOST_TWIST * high && high < MOST_TWIST * low;
        return isKey ? KEYS.charAt(4 * row + column - 4) : CallerFrame.NO_KEY;
    }

    private int strongest(int first) {
        int best = first;
        for (int tone = first + 1; tone < first + 4; tone++) {
            best = energyAt(tone) > energyAt(best) ? tone : best;
        }
        return best;
    }

    private double energyAt(int tone) {
        double power = last[tone] * last[tone]
                + beforeLast[tone] * beforeLast[tone]
                - COEFFICIENTS[tone] * last[tone] * beforeLast[tone];
        return 2 * power / Frames.SAMPLES;
    }
}
