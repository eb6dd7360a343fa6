package dev.redactor.media.rtp;

import io.netty.buffer.ByteBuf;
import io.netty.buffer.Unpooled;
import org.jspecify.annotations.Nullable;

/**
 * An RTP packet (RFC 3550, section 5.1).
 *
 * <pre>
 * |V=2|P|X|  CC   |M|     PT      |       sequence number         |
 * |                           timestamp                           |
 * |                             SSRC                              |
 * |     CC CSRCs, an extension if X, the payload, padding if P    |
 * </pre>
 */
public record RtpPacket(int payloadType, boolean marker, int sequence, int timestamp, int ssrc, byte[] payload) {
    private static final int HEADER = 12;
    private static final int VERSION_2 = 0x80;
    private static final int PADDING = 0x20;
    private static final int EXTENSION = 0x10;
    private static final int CSRC_COUNT = 0x0F;
    private static final int MARKER = 0x80;

    /** Null for anything that is not well-formed RTP. */
    public static @Nullable RtpPacket parse(byte[] datagram) {
        ByteBuf bytes = Unpooled.wrappedBuffer(datagram);
        int end = datagram.length;
        if (end < HEADER || (bytes.getByte(0) & 0xC0) != VERSION_2) {
            return null;
        }
        int flags = bytes.getByte(0);
        int start = HEADER + 4 * (flags & CSRC_COUNT);
        if ((flags & EXTENSION) != 0) {
            start += 4 + (start + 4 <= end ? 4 * bytes.getUnsignedShort(start + 2) : 0);
        }
        if ((flags & PADDING) != 0) {
            end -= bytes.getUnsignedByte(end - 1);
        }
        if (start > end) {
            return null;
        }
        byte[] payload = new byte[end - start];
        bytes.getBytes(start, payload);
        int second = bytes.getUnsignedByte(1);
        return new RtpPacket(
                second & ~MARKER,
                second >= MARKER,
                bytes.getUnsignedShort(2),
                bytes.getInt(4),
                bytes.getInt(8),
                payload);
    }

    public byte[] bytes() {
        return Unpooled.buffer(HEADER + payload.length)
                .writeByte(VERSION_2)
                .writeByte(payloadType | (marker ? MARKER : 0))
                .writeShort(sequence)
                .writeInt(timestamp)
                .writeInt(ssrc)
                .writeBytes(payload)
                .array();
    }

    /** How many packets after that sequence number this one was sent; negative if before. */
    int stepsAfter(int otherSequence) {
        return (short) (sequence - otherSequence);
    }
}
