package dev.redactor.media.relay;

import dev.redactor.core.Frames;
import java.util.concurrent.TimeUnit;

/**
 * The 20 ms beat that workers and network threads share. Packets leave half a tick after the workers begin, so that a
 * verdict neither just misses its packet nor waits a whole tick for it.
 */
public final class Ticks {
    public static final long NANOS = TimeUnit.MILLISECONDS.toNanos(Frames.MS);

    private Ticks() {}

    /** When the workers last began, at or before this reading of {@link System#nanoTime}. */
    public static long workBegan(long nanos) {
        return nanos - Math.floorMod(nanos, NANOS);
    }

    static long nanosUntilSending(long nanos) {
        return Math.floorMod(NANOS / 2 - nanos, NANOS);
    }
}
