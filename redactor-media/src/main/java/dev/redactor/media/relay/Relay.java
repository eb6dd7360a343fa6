package dev.redactor.media.relay;

import dev.redactor.core.BadInputException;
import dev.redactor.core.Frames;
import dev.redactor.core.Side;
import io.netty.channel.Channel;
import io.netty.channel.ChannelFuture;
import io.netty.channel.ChannelInboundHandlerAdapter;
import io.netty.channel.EventLoop;
import io.netty.channel.EventLoopGroup;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Gives calls their ports, and paces them. One thread opens and closes calls. */
public final class Relay implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(Relay.class);
    private static final int LARGEST_PACKET = 2048;

    private record Placement(List<RelayedCall> paced, List<Channel> sockets) {}

    private final InetAddress address;
    private final int firstPort;
    private final int portPairs;
    private final EventLoopGroup loops;
    private final IdentityHashMap<EventLoop, List<RelayedCall>> paced = new IdentityHashMap<>();
    private final Map<RelayedCall, Placement> placements = new HashMap<>();
    private int nextPair;

    public Relay(InetAddress address, int lowestPort, int highestPort, int threads) {
        this.address = address;
        firstPort = lowestPort + lowestPort % 2;
        portPairs = (highestPort - firstPort + 1) / 2;
        loops = Transport.loops("media", threads);
        InetSocketAddress probe = new InetSocketAddress(address, 0);
        Transport.bound(
                        Transport.bindUdp(loops, probe, LARGEST_PACKET, new ChannelInboundHandlerAdapter()),
                        "media",
                        probe)
                .close()
                .awaitUninterruptibly();
    }

    /** Null when the ports have run out. */
    public @Nullable RelayedCall open() {
        EventLoop loop = loops.next();
        RelayedCall call = new RelayedCall();
        Placement placement = new Placement(paced.computeIfAbsent(loop, Relay::startPacing), new ArrayList<>());
        placements.put(call, placement);
        for (Side side : Side.values()) {
            if (!bind(call.leg(side), loop, placement.sockets())) {
                close(call);
                return null;
            }
        }
        placement.paced().add(call);
        return call;
    }

    public void close(RelayedCall call) {
        Placement placement = placements.remove(call);
        if (placement != null) {
            placement.paced().remove(call);
            placement.sockets().forEach(socket -> socket.close().awaitUninterruptibly());
        }
    }

    @Override
    public void close() {
        loops.shutdownGracefully(0, 1, TimeUnit.SECONDS).awaitUninterruptibly();
    }

    /** Ports are taken in turn, so that a finished call's stray packets do not meet the next call. */
    private boolean bind(Leg leg, EventLoop loop, List<Channel> sockets) {
        for (int tried = 0; tried < portPairs; tried++) {
            int port = firstPort + 2 * nextPair;
            nextPair = (nextPair + 1) % portPairs;
            ChannelFuture rtcp = bind(loop, port + 1);
            ChannelFuture rtp = rtcp.isSuccess() ? bind(loop, port) : rtcp;
            if (rtp.isSuccess()) {
                leg.attach(rtp.channel());
                rtp.channel().pipeline().addLast(leg);
                sockets.addAll(List.of(rtp.channel(), rtcp.channel()));
                return true;
            }
            rtcp.channel().close().awaitUninterruptibly();
        }
        return false;
    }

    /** A socket that discards what it receives, until it is given a handler. */
    private ChannelFuture bind(EventLoop loop, int port) {
        return Transport.bindUdp(
                loop, new InetSocketAddress(address, port), LARGEST_PACKET, new ChannelInboundHandlerAdapter());
    }

    @SuppressWarnings("FutureReturnValueIgnored") // It runs until the loop shuts down, and throws nothing.
    private static List<RelayedCall> startPacing(EventLoop loop) {
        List<RelayedCall> calls = new CopyOnWriteArrayList<>();
        loop.scheduleAtFixedRate(() -> calls.forEach(Relay::tick), 0, Frames.MS, TimeUnit.MILLISECONDS);
        return calls;
    }

    private static void tick(RelayedCall call) {
        try {
            call.tick(Transport.nowMs());
        } catch (RuntimeException e) {
            LOG.error("A call's packet was not sent: {}", BadInputException.explain(e));
        }
    }
}
