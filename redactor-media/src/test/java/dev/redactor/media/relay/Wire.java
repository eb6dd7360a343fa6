package dev.redactor.media.relay;

import dev.redactor.core.Frames;
import dev.redactor.core.Side;
import dev.redactor.media.rtp.Rtcp;
import dev.redactor.media.rtp.RtpPacket;
import dev.redactor.media.sdp.Endpoint;
import dev.redactor.media.sdp.Sdp;
import java.net.InetSocketAddress;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** A relayed call with no sockets and no worker, on a clock that the test moves. */
final class Wire {
    static final InetSocketAddress CALLER = new InetSocketAddress("198.51.100.7", 4000);
    static final InetSocketAddress AGENT = new InetSocketAddress("203.0.113.9", 6000);
    static final String PLAIN = "RTP/AVP 0 8 101\na=rtpmap:101 telephone-event/8000";

    record Sent(byte[] bytes, InetSocketAddress to, boolean fromRtcpPort) {}

    final List<Sent> sent = new ArrayList<>();
    final RelayedCall call = new RelayedCall(sockets(20000), sockets(20002));
    final Negotiation negotiation = new Negotiation(call);
    long nowMs;

    /** {@code media} is the m= line after its port, and any lines that follow it. */
    static Sdp sdp(InetSocketAddress address, String media) {
        return new Sdp("c=IN IP4 " + address.getHostString() + "\nm=audio " + address.getPort() + " " + media);
    }

    static RtpPacket audio(int ssrc, int sequence) {
        byte[] payload = new byte[Frames.SAMPLES];
        Arrays.fill(payload, (byte) (1 + sequence % 100));
        return new RtpPacket(0, false, sequence & 0xFFFF, sequence * Frames.SAMPLES, ssrc, payload);
    }

    Endpoint offer(Side side, InetSocketAddress address, String media) {
        return new Sdp(negotiation.offer(side, sdp(address, media), null, Negotiation.Security.AS_OFFERED)).endpoint();
    }

    Endpoint answer(Side side, InetSocketAddress address, String media) {
        return new Sdp(negotiation.answer(side, sdp(address, media), null, true)).endpoint();
    }

    void connect(String callerMedia, String agentMedia) {
        offer(Side.CALLER, CALLER, callerMedia);
        answer(Side.AGENT, AGENT, agentMedia);
    }

    /** Says whether the call took it as RTP. */
    boolean receive(Side side, InetSocketAddress source, byte[] datagram) {
        long before = call.rtp.totals().get("packets");
        call.receive(side, false, datagram, source, nowMs);
        return call.rtp.totals().get("packets") > before;
    }

    void tick(int count) {
        for (int i = 0; i < count; i++) {
            nowMs += Frames.MS;
            call.tick(nowMs);
        }
    }

    List<byte[]> datagramsTo(InetSocketAddress address, boolean rtcp) {
        return sent.stream()
                .filter(each -> each.to.equals(address) && Rtcp.isRtcp(each.bytes) == rtcp)
                .map(Sent::bytes)
                .toList();
    }

    List<RtpPacket> packetsTo(InetSocketAddress address) {
        return datagramsTo(address, false).stream().map(RtpPacket::parse).toList();
    }

    private Leg.Sockets sockets(int port) {
        return new Leg.Sockets(
                new InetSocketAddress("192.0.2.1", port),
                (bytes, to) -> sent.add(new Sent(bytes, to, false)),
                (bytes, to) -> sent.add(new Sent(bytes, to, true)));
    }
}
