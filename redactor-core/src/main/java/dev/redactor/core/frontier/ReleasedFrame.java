package dev.redactor.core.frontier;

import dev.redactor.core.CallerFrame;
import dev.redactor.core.Frames;

/** A caller frame with its verdict. A masked one carries nothing of the original. */
public record ReleasedFrame(Kind kind, short[] samples, long arrivedMs) {
    /** Eight whole cycles a frame, so that frames join without a click. */
    private static final int BEEP_HZ = 400;

    private static final int BEEP_PEAK = 1500;
    static final short[] QUIET = new short[Frames.SAMPLES];
    static final short[] BEEP = new short[Frames.SAMPLES];

    static {
        for (int i = 0; i < BEEP.length; i++) {
            BEEP[i] = (short) (BEEP_PEAK * Math.sin(2 * Math.PI * BEEP_HZ * i / Frames.RATE));
        }
    }

    public enum Kind {
        SPEECH,
        /** The caller's own silence, which may be dropped to win back delay. */
        PAUSE,
        QUIET,
        BEEP,
        /** A beep because no verdict came in time. */
        FAIL_CLOSED;

        /** Whether the agent gets the caller's own samples. */
        public boolean isOriginal() {
            return this == SPEECH || this == PAUSE;
        }

        public boolean isBeep() {
            return this == BEEP || this == FAIL_CLOSED;
        }
    }

    static ReleasedFrame of(Kind kind, CallerFrame frame) {
        short[] samples = kind.isOriginal() ? frame.samples() : kind.isBeep() ? BEEP : QUIET;
        return new ReleasedFrame(kind, samples, frame.arrivedMs());
    }
}
