package dev.redactor.media.rtp;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** One leg's RTCP (RFC 3550, section 6). It ends here: the other party's reports describe a different stream. */
public final class Rtcp {
    private static final int VERSION_2 = 0x80;
    private static final int SENDER_REPORT = 200;
    private static final int RECEIVER_REPORT = 201;
    private static final int DESCRIPTION = 202;
    private static final int CNAME = 1;
    private static final int HEADER = 8;
    private static final int SENDER_INFO = 20;
    private static final int REPORT_BLOCK = 24;
    private static final int LARGEST = 128;
    private static final long NTP_SECONDS_AT_1970 = 2_208_988_800L;

    /** Random, as RFC 7022 advises. Its 36 characters and two more each side fill whole words. */
    private final byte[] name = UUID.randomUUID().toString().getBytes(UTF_8);

    private @Nullable Reception reception;

    /** Tells RTCP from RTP on a shared port (RFC 5761, section 4). */
    public static boolean isRtcp(byte[] datagram) {
        return datagram.length >= HEADER && (datagram[0] & 0xC0) == VERSION_2 && (datagram[1] & 0xE0) == 0xC0;
    }

    /** Returns how many more packets are now known to have been sent: 1, more after a loss, and 0 for a straggler. */
    public int received(RtpPacket packet, long nowMs) {
        if (reception == null || reception.ssrc != packet.ssrc()) {
            reception = new Reception(packet, nowMs);
        }
        return reception.add(packet, nowMs);
    }

    /** Notes a sender report's time, from which the party works out the round trip. */
    public void receivedReport(byte[] report, long nowMs) {
        ByteBuffer bytes = ByteBuffer.wrap(report);
        boolean fromSender = report.length >= HEADER + SENDER_INFO && (report[1] & 0xFF) == SENDER_REPORT;
        if (fromSender && reception != null && bytes.getInt(4) == reception.ssrc) {
            reception.senderReported(bytes.getInt(HEADER + 2), nowMs);
        }
    }

    /** A compound packet: a report on what we sent and received, and our name. */
    public byte[] report(Sender sender, long nowMs, long epochMs) {
        boolean hasSent = sender.packets() != 0;
        int blocks = reception == null ? 0 : 1;
        ByteBuffer out = ByteBuffer.allocate(LARGEST);
        int length = (hasSent ? SENDER_INFO : 0) + blocks * REPORT_BLOCK;
        header(out, blocks, hasSent ? SENDER_REPORT : RECEIVER_REPORT, length, sender);
        if (hasSent) {
            out.putInt((int) (epochMs / 1000 + NTP_SECONDS_AT_1970))
                    .putInt((int) (((epochMs % 1000) << 32) / 1000))
                    .putInt(sender.timestampAt(nowMs))
                    .putInt(sender.packets())
                    .putInt(sender.octets());
        }
        if (reception != null) {
            reception.writeBlock(out, nowMs);
        }
        header(out, 1, DESCRIPTION, name.length + 4, sender);
        out.put((byte) CNAME).put((byte) name.length).put(name).putShort((short) 0);
        return Arrays.copyOf(out.array(), out.position());
    }

    private static void header(ByteBuffer out, int count, int type, int bodyBytes, Sender sender) {
        out.put((byte) (VERSION_2 | count))
                .put((byte) type)
                .putShort((short) ((HEADER + bodyBytes) / 4 - 1))
                .putInt(sender.ssrc());
    }
}
