package dev.redactor.media.srtp;

import java.util.Arrays;
import org.jitsi.utils.ByteArrayBuffer;

/** A copy of a packet, in the form that jitsi-srtp transforms in place. */
final class PacketBytes implements ByteArrayBuffer {
    /** For the longest tag and RTCP's index. */
    private static final int ROOM = 20;

    private byte[] buffer;
    private int offset;
    private int length;

    PacketBytes(byte[] packet) {
        buffer = Arrays.copyOf(packet, packet.length + ROOM);
        length = packet.length;
    }

    byte[] bytes() {
        return Arrays.copyOfRange(buffer, offset, offset + length);
    }

    @Override
    public byte[] getBuffer() {
        return buffer;
    }

    @Override
    public int getOffset() {
        return offset;
    }

    @Override
    public void setOffset(int offset) {
        this.offset = offset;
    }

    @Override
    public int getLength() {
        return length;
    }

    @Override
    public void setLength(int length) {
        this.length = length;
    }

    @Override
    public boolean isInvalid() {
        return false;
    }

    @Override
    public void readRegionToBuff(int from, int count, byte[] target) {
        System.arraycopy(buffer, offset + from, target, 0, count);
    }

    @Override
    public void grow(int count) {
        if (offset + length + count > buffer.length) {
            buffer = Arrays.copyOf(buffer, offset + length + count);
        }
    }

    @Override
    public void append(byte[] more, int count) {
        grow(count);
        System.arraycopy(more, 0, buffer, offset + length, count);
        length += count;
    }

    @Override
    public void shrink(int count) {
        length = Math.max(0, length - count);
    }
}
