package dev.redactor.media.rtp;

import dev.redactor.core.Frames;
import dev.redactor.media.g711.G711;
import java.nio.ByteBuffer;

/** How well one source's packets are arriving, as RTCP reports it (RFC 3550, appendices A.3 and A.8). */
final class Reception {
    private static final int MOST_LOST = 0x7FFFFF;
    private static final double JITTER_GAIN = 1.0 / 16;
    /** A longer jump in the sequence is a restart (appendix A.1). */
    private static final int MOST_DROPOUT = 3000;

    final int ssrc;
    private final int firstSequence;
    private int highestSequence;
    private int received;
    private int expectedAtLastReport;
    private int receivedAtLastReport;
    private int transit;
    private double jitter;
    private int senderReportTime;
    private long senderReportMs;

    Reception(RtpPacket first, long nowMs) {
        ssrc = first.ssrc();
        firstSequence = first.sequence();
        highestSequence = firstSequence;
        transit = transit(first, nowMs);
    }

    /** Returns how many more packets are now known to have been sent. */
    int add(RtpPacket packet, long nowMs) {
        int steps = Math.max(0, packet.stepsAfter(highestSequence));
        received++;
        highestSequence += steps;
        // An event's timestamp is that of its start, and says nothing of the network.
        if (G711.ofPayloadType(packet.payloadType()) != null) {
            int latest = transit(packet, nowMs);
            jitter += JITTER_GAIN * (Math.abs((double) (latest - transit)) - jitter);
            transit = latest;
        }
        return received == 1 || steps > MOST_DROPOUT ? 1 : steps;
    }

    /** {@code time} is the middle 32 bits of the report's NTP timestamp. */
    void senderReported(int time, long nowMs) {
        senderReportTime = time;
        senderReportMs = nowMs;
    }

    void writeBlock(ByteBuffer out, long nowMs) {
        int expected = highestSequence - firstSequence + 1;
        int expectedLately = expected - expectedAtLastReport;
        int lostLately = expectedLately - (received - receivedAtLastReport);
        int fraction = lostLately <= 0 ? 0 : (int) (256L * lostLately / expectedLately);
        expectedAtLastReport = expected;
        receivedAtLastReport = received;
        out.putInt(ssrc)
                .putInt((fraction << 24) | Math.min(MOST_LOST, Math.max(0, expected - received)))
                .putInt(highestSequence)
                .putInt((int) jitter)
                .putInt(senderReportTime)
                .putInt(senderReportTime == 0 ? 0 : (int) ((nowMs - senderReportMs) * 65536 / 1000));
    }

    private static int transit(RtpPacket packet, long nowMs) {
        return (int) (nowMs * Frames.RATE / 1000) - packet.timestamp();
    }
}
