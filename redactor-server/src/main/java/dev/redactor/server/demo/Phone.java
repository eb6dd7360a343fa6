package dev.redactor.server.demo;

import static java.util.Objects.requireNonNull;

import dev.redactor.core.Frames;
import dev.redactor.media.g711.G711;
import dev.redactor.media.rtp.RtpPacket;
import dev.redactor.media.sdp.Sdp;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.ByteBuffer;
import java.nio.channels.DatagramChannel;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.ThreadLocalRandom;

/** A minimal RTP phone on loopback. */
public final class Phone implements AutoCloseable {
    private final DatagramChannel socket = DatagramChannel.open();
    private final G711 codec;
    private final int ssrc = ThreadLocalRandom.current().nextInt();
    private int sent;

    public Phone(G711 codec) throws IOException {
        this.codec = codec;
        socket.bind(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0)).configureBlocking(false);
    }

    public String sdp() throws IOException {
        InetSocketAddress address = (InetSocketAddress) socket.getLocalAddress();
        return String.join(
                "\r\n",
                "v=0",
                "o=- 1 1 IN IP4 127.0.0.1",
                "s=-",
                "c=IN IP4 127.0.0.1",
                "t=0 0",
                "m=audio " + address.getPort() + " RTP/AVP " + codec.payloadType() + " 101",
                "a=rtpmap:101 telephone-event/8000",
                "");
    }

    /** Sends from now on to where this SDP says. */
    public void connect(String sdp) throws IOException {
        socket.connect(new Sdp(sdp).endpoint().address());
    }

    public void say(short[] frame) throws IOException {
        send(codec.payloadType(), sent * Frames.SAMPLES, codec.encode(frame));
    }

    public void send(int payloadType, int timestamp, byte[] payload) throws IOException {
        RtpPacket packet = new RtpPacket(payloadType, sent == 0, sent++, timestamp, ssrc, payload);
        socket.write(ByteBuffer.wrap(packet.bytes()));
    }

    /** The packets that have arrived since the last call. */
    public List<RtpPacket> receive() throws IOException {
        List<RtpPacket> packets = new ArrayList<>();
        ByteBuffer datagram = ByteBuffer.allocate(2048);
        while (socket.receive(datagram.clear()) != null) {
            packets.add(requireNonNull(RtpPacket.parse(Arrays.copyOf(datagram.array(), datagram.position()))));
        }
        return packets;
    }

    @Override
    public void close() throws IOException {
        socket.close();
    }
}
