package dev.redactor.asr.vad;

import dev.redactor.core.Frames;
import java.util.Arrays;

/** Says whether a frame stands out from the line's noise. It errs towards yes: the network has the last word. */
public final class EnergyVad {
    private static final double MARGIN_DB = 5;
    /** Nothing this quiet is intelligible. */
    private static final double QUIETEST_DB = -62;
    /** The noise floor is the quietest level in the last few blocks, so it follows a line that gets louder. */
    private static final int BLOCK_FRAMES = Frames.ofMs(500);

    private static final int BLOCKS = 5;
    private static final double SMOOTHING = 0.3;

    private final double[] quietest = new double[BLOCKS];
    private double level = QUIETEST_DB;
    private long frames;

    public EnergyVad() {
        Arrays.fill(quietest, Double.POSITIVE_INFINITY);
        quietest[BLOCKS - 1] = QUIETEST_DB; // A call may begin in mid-word, so the line starts out presumed quiet.
    }

    public boolean isActive(short[] frame) {
        double decibels = Math.max(QUIETEST_DB - MARGIN_DB, decibels(frame));
        level += SMOOTHING * (decibels - level);
        int block = (int) (frames / BLOCK_FRAMES % BLOCKS);
        quietest[block] = frames++ % BLOCK_FRAMES == 0 ? level : Math.min(quietest[block], level);
        double floor = level;
        for (double each : quietest) {
            floor = Math.min(floor, each);
        }
        return decibels > floor + MARGIN_DB;
    }

    /** Of the pre-emphasised signal, which lifts fricatives and ignores hum. */
    private static double decibels(short[] frame) {
        long energy = 0; // In integers, whose sums need not wait for each other.
        for (int i = 1; i < frame.length; i++) {
            long tenths = 10L * frame[i] - 7L * frame[i - 1];
            energy += tenths * tenths;
        }
        return 10 * Math.log10(energy / (frame.length * 327680.0 * 327680.0) + 1e-12);
    }
}
