package dev.redactor.server.live;

/** The share of recent time that one thread spent working. Waiting for a busy CPU counts as working. */
final class BusyShare {
    /** Long enough to span a turn in a conversation. */
    private static final double MEMORY_NANOS = 3e9;

    private double share;
    private long updatedNanos;

    BusyShare(long nowNanos) {
        updatedNanos = nowNanos;
    }

    synchronized void worked(long beganNanos, long endedNanos) {
        share = 1 - (1 - at(beganNanos)) * Math.exp((beganNanos - endedNanos) / MEMORY_NANOS);
        updatedNanos = endedNanos;
    }

    synchronized double at(long nowNanos) {
        return share * Math.exp((updatedNanos - nowNanos) / MEMORY_NANOS);
    }
}
