package dev.redactor.core;

/** The unit of audio and of time: 20 ms at 8 kHz. Both sides of a call count frames on one clock. */
public final class Frames {
    public static final int RATE = 8000;
    public static final int MS = 20;
    public static final int SAMPLES = RATE * MS / 1000;

    private Frames() {}

    public static int ofMs(int ms) {
        return ms / MS;
    }
}
