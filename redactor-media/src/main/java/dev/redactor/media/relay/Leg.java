package dev.redactor.media.relay;

import dev.redactor.core.Frames;
import dev.redactor.media.rtp.Rtcp;
import dev.redactor.media.rtp.RtpPacket;
import dev.redactor.media.sdp.Endpoint;
import dev.redactor.media.srtp.Crypto;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.function.BiConsumer;
import java.util.function.IntConsumer;
import org.jspecify.annotations.Nullable;

/** Our end of the media towards one party: source checks, SRTP and RTCP. */
final class Leg {
    /** RFC 3550's least interval. */
    private static final int REPORT_MS = 5000;

    /** The pair of sockets that a leg sends from, and their address as the party must see it. */
    record Sockets(
            InetSocketAddress advertised,
            BiConsumer<byte[], InetSocketAddress> rtp,
            BiConsumer<byte[], InetSocketAddress> rtcp) {}

    final Sockets sockets;
    volatile IntConsumer counter = expected -> {};
    private final Rtcp rtcp = new Rtcp();
    private volatile @Nullable Party party;
    private int ticks;

    Leg(Sockets sockets) {
        this.sockets = sockets;
    }

    /** The only method that the control thread calls to change a leg. */
    void agree(Endpoint endpoint, @Nullable InetAddress sipSource, @Nullable Crypto ours) {
        party = Party.agreed(endpoint, sipSource, ours, party);
    }

    @Nullable
    Endpoint endpoint() {
        Party known = party;
        return known == null ? null : known.endpoint();
    }

    /** Null unless the datagram is sound RTP from the party. */
    @Nullable
    RtpPacket receive(byte[] datagram, InetSocketAddress source, long nowMs) {
        Party known = party;
        if (known == null || !known.rtp().admits(source)) {
            return null;
        }
        byte[] plain = known.decrypt(datagram, false);
        RtpPacket packet = plain == null ? null : RtpPacket.parse(plain);
        if (packet != null) {
            known.rtp().closeOn(source);
            counter.accept(rtcp.received(packet, nowMs));
        }
        return packet;
    }

    /** Says whether the datagram is sound RTCP from the party. It never moves the latch of RTP. */
    boolean receiveReport(byte[] datagram, InetSocketAddress source, long nowMs) {
        Party known = party;
        byte[] plain = known != null && known.rtcp().admits(source) ? known.decrypt(datagram, true) : null;
        if (known == null || plain == null) {
            return false;
        }
        known.rtcp().closeOn(source);
        rtcp.receivedReport(plain, nowMs);
        return true;
    }

    void send(RtpPacket packet, long nowMs) {
        Party known = party;
        if (known != null && known.endpoint().wantsMedia()) {
            byte[] datagram =
                    known.encrypt(known.sender().renumber(packet, nowMs).bytes(), false);
            if (datagram != null) {
                sockets.rtp().accept(datagram, known.rtp().destination());
            }
        }
    }

    /** Sends a report when one is due. */
    void tick(long nowMs) {
        Party known = party;
        if (known == null || !known.endpoint().hasAddress() || ++ticks % Frames.ofMs(REPORT_MS) != 0) {
            return;
        }
        byte[] datagram = known.encrypt(rtcp.report(known.sender(), nowMs, System.currentTimeMillis()), true);
        if (datagram != null) {
            boolean mux = known.endpoint().rtcpMux();
            (mux ? sockets.rtp() : sockets.rtcp()).accept(datagram, (mux ? known.rtp() : known.rtcp()).destination());
        }
    }
}
