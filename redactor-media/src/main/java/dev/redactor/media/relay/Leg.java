package dev.redactor.media.relay;

import static java.util.Objects.requireNonNull;

import dev.redactor.core.BadInputException;
import dev.redactor.media.g711.G711;
import dev.redactor.media.rtp.RtpPacket;
import dev.redactor.media.sdp.Endpoint;
import io.netty.buffer.ByteBuf;
import io.netty.channel.Channel;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.SimpleChannelInboundHandler;
import io.netty.channel.socket.DatagramPacket;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Our socket towards one party, and where that party is. It hears from one source only. */
public final class Leg extends SimpleChannelInboundHandler<DatagramPacket> {
    private static final Logger LOG = LoggerFactory.getLogger(Leg.class);

    /** {@code signalledFrom} is where the party's SIP came from: behind NAT, so does its media. */
    private record Party(Endpoint endpoint, @Nullable InetAddress signalledFrom) {}

    private final BiConsumer<RtpPacket, ByteBuf> receiver;
    private volatile @Nullable Party party;
    private volatile @Nullable Channel socket;
    private final AtomicLong packets = new AtomicLong();
    private final AtomicLong bytes = new AtomicLong();
    private final AtomicLong errors = new AtomicLong();

    private @Nullable InetSocketAddress latched;
    private @Nullable InetSocketAddress latchedFor;

    Leg(BiConsumer<RtpPacket, ByteBuf> receiver) {
        this.receiver = receiver;
    }

    public void signal(Endpoint endpoint, @Nullable InetAddress signalledFrom) {
        party = new Party(endpoint, signalledFrom);
    }

    public InetSocketAddress localAddress() {
        return (InetSocketAddress) requireNonNull(socket).localAddress();
    }

    public long packets() {
        return packets.get();
    }

    public long bytes() {
        return bytes.get();
    }

    public long errors() {
        return errors.get();
    }

    @Nullable
    Endpoint endpoint() {
        Party known = party;
        return known == null ? null : known.endpoint();
    }

    void attach(Channel bound) {
        socket = bound;
    }

    void send(RtpPacket packet) {
        send(packet.writeTo(requireNonNull(socket).alloc().ioBuffer()));
    }

    /** Takes over the buffer. */
    @SuppressWarnings("FutureReturnValueIgnored") // A void promise reports failures to exceptionCaught.
    void send(ByteBuf datagram) {
        Endpoint endpoint = endpoint();
        Channel out = socket;
        if (endpoint == null || out == null || !endpoint.wantsMedia()) {
            datagram.release();
            return;
        }
        boolean useLatch = latched != null && endpoint.address().equals(latchedFor);
        out.writeAndFlush(new DatagramPacket(datagram, useLatch ? latched : endpoint.address()), out.voidPromise());
    }

    @Override
    protected void channelRead0(ChannelHandlerContext context, DatagramPacket datagram) {
        Party known = party;
        RtpPacket packet = RtpPacket.parse(datagram.content());
        if (known == null || packet == null || !accepts(known, datagram.sender(), packet)) {
            errors.incrementAndGet();
            return;
        }
        packets.incrementAndGet();
        bytes.addAndGet(datagram.content().readableBytes());
        receiver.accept(packet, datagram.content());
    }

    @Override
    public void exceptionCaught(ChannelHandlerContext context, Throwable failure) {
        errors.incrementAndGet();
        LOG.debug("Media socket: {}", BadInputException.explain(failure));
    }

    /** The signalled address always wins. Another port on the party's host is latched only if it comes first. */
    private boolean accepts(Party known, InetSocketAddress source, RtpPacket packet) {
        InetSocketAddress signalled = known.endpoint().address();
        boolean isLatched =
                signalled.equals(latchedFor) || signalled.getAddress().isAnyLocalAddress();
        if (isLatched && source.equals(latched)) {
            return true;
        }
        boolean sameHost = source.getAddress().equals(signalled.getAddress())
                || source.getAddress().equals(known.signalledFrom());
        boolean isAudio = G711.ofPayloadType(packet.payloadType()) != null;
        if (source.equals(signalled) || (!isLatched && sameHost && isAudio)) {
            latched = source;
            latchedFor = signalled;
            return true;
        }
        return false;
    }
}
