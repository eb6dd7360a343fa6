package dev.redactor.core;

/**
 * One frame of the caller's audio.
 *
 * @param keyDown whether a keypad key is down during it
 * @param pressed the key whose press was recognised in it, or {@link #NO_KEY}
 */
public record CallerFrame(short[] samples, long arrivedMs, boolean keyDown, char pressed) {
    public static final char NO_KEY = 0;

    @Override
    public String toString() {
        return "CallerFrame";
    }
}
