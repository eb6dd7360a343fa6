package dev.redactor.asr.phrase;

/** Doubles the sampling rate with a windowed-sinc filter. */
final class Upsampler {
    private static final int REACH = 12;
    private static final float QUIETEST_PEAK = 1e-4f;
    private static final float[] TAPS = new float[REACH];

    static {
        for (int i = 0; i < REACH; i++) {
            double distance = i + 0.5;
            double window = 0.5 + 0.5 * Math.cos(Math.PI * distance / REACH);
            TAPS[i] = (float) (window * Math.sin(Math.PI * distance) / (Math.PI * distance));
        }
    }

    private Upsampler() {}

    /** Scaled to {@code peak}, with {@code padding} samples of silence at each end of the input, which must be at least the filter's reach. */
    static float[] doubled(float[] samples, int padding, float peak) {
        float loudest = QUIETEST_PEAK;
        for (float sample : samples) {
            loudest = Math.max(loudest, Math.abs(sample));
        }
        float gain = peak / loudest;
        float[] padded = new float[samples.length + 2 * padding];
        for (int i = 0; i < samples.length; i++) {
            padded[padding + i] = samples[i] * gain;
        }
        float[] out = new float[2 * padded.length];
        for (int i = REACH; i < padded.length - REACH; i++) {
            float between = 0;
            for (int tap = 0; tap < REACH; tap++) {
                between += TAPS[tap] * (padded[i - tap] + padded[i + 1 + tap]);
            }
            out[2 * i] = padded[i];
            out[2 * i + 1] = between;
        }
        return out;
    }
}
