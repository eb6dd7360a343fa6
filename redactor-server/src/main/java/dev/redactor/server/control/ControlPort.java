package dev.redactor.server.control;

import dev.redactor.core.BadInputException;
import dev.redactor.media.relay.Transport;
import dev.redactor.server.config.Config;
import io.netty.buffer.ByteBufUtil;
import io.netty.buffer.Unpooled;
import io.netty.channel.ChannelFuture;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.EventLoopGroup;
import io.netty.channel.SimpleChannelInboundHandler;
import io.netty.channel.socket.DatagramPacket;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Answers control messages over UDP. A retry reuses its cookie, and gets the reply that it missed. */
public final class ControlPort extends SimpleChannelInboundHandler<DatagramPacket> {
    private static final Logger LOG = LoggerFactory.getLogger(ControlPort.class);
    private static final long REPLY_LIFE_MS = 30_000;
    private static final int MOST_REPLIES = 50_000;
    private static final int SWEEP_MS = 250;

    private record Asker(InetAddress host, String cookie) {}

    private record Reply(byte[] bytes, long sentMs) {}

    private final Config.Control config;
    private final Calls calls;
    private final Map<Asker, Reply> replies = new LinkedHashMap<>();

    private ControlPort(Config.Control config, Calls calls) {
        this.config = config;
        this.calls = calls;
    }

    /** {@code loop} must be one thread, and not one of the relay's. */
    @SuppressWarnings("FutureReturnValueIgnored") // The sweep runs until the loop shuts down.
    public static InetSocketAddress listen(EventLoopGroup loop, Config.Control config, Calls calls) {
        ChannelFuture binding =
                Transport.bindUdp(loop, config.listen(), ControlMessage.LARGEST, new ControlPort(config, calls));
        loop.scheduleWithFixedDelay(
                () -> calls.closeExpired(Transport.nowMs()), SWEEP_MS, SWEEP_MS, TimeUnit.MILLISECONDS);
        return Transport.boundAddress(binding, "control", config.listen());
    }

    @Override
    @SuppressWarnings("FutureReturnValueIgnored") // A lost reply is asked for again.
    protected void channelRead0(ChannelHandlerContext context, DatagramPacket datagram) {
        if (!config.allows(datagram.sender())) {
            LOG.debug("Ignored a control message from {}, which control.allow does not list", datagram.sender());
            return;
        }
        ControlMessage message = ControlMessage.parse(ByteBufUtil.getBytes(datagram.content()));
        if (message == null) {
            return;
        }
        long now = Transport.nowMs();
        Iterator<Reply> oldest = replies.values().iterator();
        while (oldest.hasNext() && (now - oldest.next().sentMs() > REPLY_LIFE_MS || replies.size() > MOST_REPLIES)) {
            oldest.remove();
        }
        Reply reply = replies.computeIfAbsent(
                new Asker(datagram.sender().getAddress(), message.cookie()),
                asker -> new Reply(
                        ControlMessage.of(asker.cookie(), answer(message)).bytes(), now));
        context.writeAndFlush(new DatagramPacket(Unpooled.wrappedBuffer(reply.bytes()), datagram.sender()));
    }

    private Map<String, Object> answer(ControlMessage message) {
        try {
            return calls.execute(new Request(message.fields()));
        } catch (RuntimeException e) {
            String reason = BadInputException.explain(e);
            LOG.warn("Refused a control message: {}", reason);
            return Calls.error(reason);
        }
    }
}
