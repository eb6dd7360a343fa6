package dev.redactor.server.demo;

import static java.util.Objects.requireNonNull;

import dev.redactor.core.Frames;
import dev.redactor.media.g711.G711;
import dev.redactor.media.rtp.RtpPacket;
import dev.redactor.media.sdp.Sdp;
import io.netty.util.NetUtil;
import java.io.IOException;
import java.net.Inet6Address;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.SocketAddress;
import java.nio.ByteBuffer;
import java.nio.channels.DatagramChannel;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.ThreadLocalRandom;
import org.jspecify.annotations.Nullable;

/** A minimal RTP phone. */
public final class Phone implements AutoCloseable {
    private final DatagramChannel socket = DatagramChannel.open();
    private final G711 codec;
    private final int ssrc = ThreadLocalRandom.current().nextInt();
    private @Nullable InetSocketAddress peer;
    private int sent;

    public Phone(G711 codec) throws IOException {
        this(codec, InetAddress.getLoopbackAddress());
    }

    public Phone(G711 codec, InetAddress host) throws IOException {
        this.codec = codec;
        socket.bind(new InetSocketAddress(host, 0)).configureBlocking(false);
    }

    public String sdp() throws IOException {
        InetSocketAddress address = (InetSocketAddress) socket.getLocalAddress();
        String host = (address.getAddress() instanceof Inet6Address ? "IN IP6 " : "IN IP4 ")
                + NetUtil.toAddressString(address.getAddress());
        return String.join(
                "\r\n",
                "v=0",
                "o=- 1 1 " + host,
                "s=-",
                "c=" + host,
                "t=0 0",
                "m=audio " + address.getPort() + " RTP/AVP " + codec.payloadType() + " 101",
                "a=rtpmap:101 telephone-event/8000",
                "");
    }

    /** Talks from now on only with where this SDP says. */
    public void connect(String sdp) {
        peer = new Sdp(sdp).endpoint().address();
    }

    public void say(short[] frame) throws IOException {
        send(new RtpPacket(
                codec.payloadType(), sent == 0, sent & 0xFFFF, sent++ * Frames.SAMPLES, ssrc, codec.encode(frame)));
    }

    public void send(RtpPacket packet) throws IOException {
        socket.send(ByteBuffer.wrap(packet.bytes()), peer);
    }

    /** The packets that have arrived since the last call. */
    public List<RtpPacket> receive() throws IOException {
        List<RtpPacket> packets = new ArrayList<>();
        ByteBuffer datagram = ByteBuffer.allocate(2048);
        for (SocketAddress source = socket.receive(datagram);
                source != null;
                source = socket.receive(datagram.clear())) {
            if (source.equals(peer)) {
                packets.add(requireNonNull(RtpPacket.parse(Arrays.copyOf(datagram.array(), datagram.position()))));
            }
        }
        return packets;
    }

    @Override
    public void close() throws IOException {
        socket.close();
    }
}
