package dev.redactor.server.screen;

/** The screens that are open on one call. */
public final class Audience {
    /** An agent's tabs, a supervisor or two, and connections whose loss has not been noticed yet. */
    public static final int MOST_SCREENS = 16;
    /** The talk is still read for this long, so that a screen that reconnects has missed none of it. */
    static final int LINGER_MS = 20_000;

    private int screens;
    private volatile long watchedUntilMs = Long.MIN_VALUE;

    /** Says whether there was room. */
    public synchronized boolean join() {
        if (screens == MOST_SCREENS) {
            return false;
        }
        screens++;
        watchedUntilMs = Long.MAX_VALUE;
        return true;
    }

    public synchronized void leave(long nowMs) {
        if (--screens == 0) {
            watchedUntilMs = nowMs + LINGER_MS;
        }
    }

    public synchronized int size() {
        return screens;
    }

    public boolean isWatching(long nowMs) {
        return nowMs < watchedUntilMs;
    }
}
