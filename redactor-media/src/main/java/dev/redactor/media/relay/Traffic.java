package dev.redactor.media.relay;

import java.util.Map;
import java.util.concurrent.atomic.AtomicLong;

/** Counts what a call receives. An error is a packet that was malformed, forged or from a stranger. */
public final class Traffic {
    private final AtomicLong packets = new AtomicLong();
    private final AtomicLong bytes = new AtomicLong();
    private final AtomicLong errors = new AtomicLong();

    public Map<String, Long> totals() {
        return Map.of("packets", packets.get(), "bytes", bytes.get(), "errors", errors.get());
    }

    void count(byte[] datagram, boolean accepted) {
        (accepted ? packets : errors).incrementAndGet();
        bytes.addAndGet(accepted ? datagram.length : 0);
    }
}
