package dev.redactor.media.rtp;

import static org.assertj.core.api.Assertions.assertThat;

import dev.redactor.core.Frames;
import dev.redactor.media.g711.G711;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Each packet is filled with one code, so the frames that come out spell the packets' order; 0 is silence. */
class ReframerTest {
    private final List<Integer> frames = new ArrayList<>();
    private final Reframer reframer = new Reframer(
            (frame, atMs) -> frames.add(frame[0] == 0 ? 0 : (int) G711.PCMU.encode(frame)[0]));
    private long nowMs;

    @Test
    void reordersAndDropsDuplicates() {
        IntStream.of(1, 3, 2, 2, 3, 1, 4).forEach(n -> reframer.accept(packet(n, 1, n, 160 * n, 160), 0));
        assertThat(frames).containsExactly(1, 2, 3, 4);
    }

    @Test
    void aLostPacketBecomesSilenceAndIsNotWantedLater() {
        IntStream.of(1, 3, 4, 5, 6, 2, 7).forEach(n -> arrive(n, 1, n, 160 * n));
        assertThat(frames).containsExactly(1, 0, 3, 4, 5, 6, 7);
    }

    @Test
    void packetsOfTenThirtyAndFortyMillisecondsMayFollowEachOtherUnannounced() {
        int timestamp = 0;
        int sequence = 0;
        for (int samples : new int[] {80, 80, 240, 240, 320}) {
            reframer.accept(packet(++sequence, 1, sequence, timestamp, samples), 0);
            timestamp += samples;
        }
        assertThat(frames).containsExactly(1, 3, 3, 4, 5, 5);
    }

    @Test
    void aNewSsrcCarriesStraightOn() {
        arrive(1, 1, 100, 16000);
        arrive(2, 2, 7, -99999);
        arrive(3, 2, 8, -99839);
        assertThat(frames).containsExactly(1, 2, 3);
    }

    @Test
    void aResetUnderOneSsrcCostsOnePacket() {
        arrive(1, 1, 5000, 800000);
        IntStream.of(2, 3, 4).forEach(n -> arrive(n, 1, n, 160 * n));
        assertThat(frames).containsExactly(1, 3, 4);
    }

    @Test
    void oneStalePacketIsIgnoredAndATimestampJumpIsFollowed() {
        arrive(1, 1, 1000, 160000);
        arrive(9, 1, 500, 80000);
        arrive(2, 1, 1001, 160160);
        IntStream.of(3, 4, 5).forEach(n -> arrive(n, 1, 999 + n, 900000 + 160 * n));
        assertThat(frames).containsExactly(1, 2, 4, 5);
    }

    @Test
    void theClockRunsThroughAHoldAfterSequenceAndTimestampHaveWrapped() {
        arrive(1, 1, 65535, -160);
        arrive(2, 1, 0, 0);
        assertThat(reframer.accept(new RtpPacket(13, false, 1, 160, 1, new byte[1]), nowMs))
                .isFalse();
        IntStream.range(0, 500).forEach(i -> tick());
        arrive(3, 1, 2, 160 * 501);
        assertThat(frames).startsWith(1, 2, 0).endsWith(0, 3).hasSizeBetween(498, 503);
    }

    @Test
    void aFloodCannotRunFarAheadOfRealTime() {
        IntStream.range(0, 1000).forEach(n -> reframer.accept(packet(1, 1, n, 160 * n, 160), 0));
        assertThat(frames).hasSizeBetween(50, 55);
    }

    private void arrive(int code, int ssrc, int sequence, int timestamp) {
        reframer.accept(packet(code, ssrc, sequence, timestamp, 160), nowMs);
        tick();
    }

    private void tick() {
        nowMs += Frames.MS;
        reframer.tick(nowMs);
    }

    private static RtpPacket packet(int code, int ssrc, int sequence, int timestamp, int samples) {
        byte[] payload = new byte[samples];
        Arrays.fill(payload, (byte) code);
        return new RtpPacket(0, code == 1, sequence, timestamp, ssrc, payload);
    }
}
