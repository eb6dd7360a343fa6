package dev.redactor.media.rtp;

import dev.redactor.core.Frames;
import java.security.SecureRandom;

/**
 * Our identity towards one party: one SSRC, whose sequence numbers and timestamps run on when the stream behind it
 * changes or restarts. Losses and reordering within that stream stay visible.
 */
public final class Sender {
    private static final SecureRandom RANDOM = new SecureRandom();
    /** Beyond these steps in the sequence, the stream has restarted (RFC 3550, appendix A.1). */
    private static final int MOST_MISORDER = 100;

    private static final int MOST_DROPOUT = 3000;

    private final int ssrc = RANDOM.nextInt();
    private int highestSequence = RANDOM.nextInt(1 << 15);
    private int timestamp = RANDOM.nextInt();
    private long timestampMs;
    private int sourceSsrc;
    private int sequenceOffset;
    private int timestampOffset;
    private int packets;
    private int octets;

    public RtpPacket renumber(RtpPacket packet, long nowMs) {
        int step = packet.stepsAfter(highestSequence - sequenceOffset);
        boolean restarts = packets == 0 || packet.ssrc() != sourceSsrc || step < -MOST_MISORDER || step > MOST_DROPOUT;
        if (restarts) {
            sourceSsrc = packet.ssrc();
            sequenceOffset = highestSequence + 1 - packet.sequence();
            timestampOffset = timestampAt(Math.max(nowMs, timestampMs + Frames.MS)) - packet.timestamp();
        }
        int sequence = (packet.sequence() + sequenceOffset) & 0xFFFF;
        if (restarts || step > 0) {
            highestSequence = sequence;
            timestamp = packet.timestamp() + timestampOffset;
            timestampMs = nowMs;
        }
        packets++;
        octets += packet.payload().length;
        return new RtpPacket(
                packet.payloadType(),
                packet.marker() || restarts,
                sequence,
                packet.timestamp() + timestampOffset,
                ssrc,
                packet.payload());
    }

    int ssrc() {
        return ssrc;
    }

    int packets() {
        return packets;
    }

    int octets() {
        return octets;
    }

    int timestampAt(long nowMs) {
        return timestamp + (int) ((nowMs - timestampMs) * Frames.RATE / 1000);
    }
}
