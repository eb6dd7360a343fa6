package dev.redactor.media.relay;

import static java.util.Objects.requireNonNull;

import dev.redactor.core.BadInputException;
import dev.redactor.core.Side;
import io.netty.channel.EventLoop;
import io.netty.channel.EventLoopGroup;
import java.net.InetAddress;
import java.net.InetSocketAddress;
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

    /** An address of this machine, and the one that stands for it in SDP. They differ behind NAT. */
    public record Interface(InetAddress local, InetAddress advertised) {}

    /** Customers are reached through {@code outside}, and agents through {@code inside}. */
    public record Network(Interface outside, Interface inside, int lowestPort, int highestPort) {}

    private record Pair(InetSocketAddress advertised, MediaSocket rtp, MediaSocket rtcp) {
        Leg.Sockets sockets() {
            return new Leg.Sockets(advertised, rtp::send, rtcp::send);
        }

        void deliverTo(RelayedCall call, Side side) {
            rtp.deliverTo((datagram, source) -> call.receive(side, false, datagram, source, Transport.nowMs()));
            rtcp.deliverTo((datagram, source) -> call.receive(side, true, datagram, source, Transport.nowMs()));
        }

        void close() {
            rtp.close();
            rtcp.close();
        }
    }

    private record Placement(List<RelayedCall> paced, List<Pair> pairs) {}

    private final Network network;
    private final int firstPort;
    private final int portPairs;
    private final EventLoopGroup loops;
    private final IdentityHashMap<EventLoop, List<RelayedCall>> paced = new IdentityHashMap<>();
    private final Map<RelayedCall, Placement> placements = new HashMap<>();
    private int nextPair;

    public Relay(Network network, int threads) {
        this.network = network;
        firstPort = network.lowestPort() + network.lowestPort() % 2;
        portPairs = (network.highestPort() - firstPort + 1) / 2;

        loops = Transport.loops("media", threads);
        for (Interface each : List.of(network.outside(), network.inside())) {
            InetSocketAddress anyPort = new InetSocketAddress(each.local(), 0);
            MediaSocket probe = new MediaSocket(loops, anyPort);
            Transport.boundAddress(probe.binding, "media", anyPort);
            probe.close();
        }
    }

    /** Null when the ports have run out. */
    public @Nullable RelayedCall open() {
        EventLoop loop = loops.next();
        Pair outside = bind(network.outside(), loop);
        if (outside == null) {
            return null;
        }
        Pair inside = bind(network.inside(), loop);
        if (inside == null) {
            outside.close();
            return null;
        }
        RelayedCall call = new RelayedCall(outside.sockets(), inside.sockets());
        outside.deliverTo(call, Side.CALLER);
        inside.deliverTo(call, Side.AGENT);
        Placement placement = new Placement(paced.computeIfAbsent(loop, Relay::startPacing), List.of(outside, inside));
        placements.put(call, placement);
        placement.paced().add(call);
        return call;
    }

    public void close(RelayedCall call) {
        Placement placement = requireNonNull(placements.remove(call));
        placement.paced().remove(call);
        placement.pairs().forEach(Pair::close);
    }

    @Override
    public void close() {
        Transport.stop(loops);
    }

    /** Ports are taken in turn, so that a finished call's stray packets do not meet the next call. */
    private @Nullable Pair bind(Interface where, EventLoop loop) {
        for (int tried = 0; tried < portPairs; tried++) {
            int port = firstPort + 2 * nextPair;
            nextPair = (nextPair + 1) % portPairs;
            Pair pair = new Pair(
                    new InetSocketAddress(where.advertised(), port),
                    new MediaSocket(loop, new InetSocketAddress(where.local(), port)),
                    new MediaSocket(loop, new InetSocketAddress(where.local(), port + 1)));
            if (pair.rtp().binding.isSuccess() && pair.rtcp().binding.isSuccess()) {
                return pair;
            }
            pair.close();
        }
        return null;
    }

    @SuppressWarnings("FutureReturnValueIgnored") // It runs until the loop shuts down, and throws nothing.
    private static List<RelayedCall> startPacing(EventLoop loop) {
        List<RelayedCall> calls = new CopyOnWriteArrayList<>();
        loop.scheduleAtFixedRate(
                () -> calls.forEach(Relay::tick),
                Ticks.nanosUntilSending(System.nanoTime()),
                Ticks.NANOS,
                TimeUnit.NANOSECONDS);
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
