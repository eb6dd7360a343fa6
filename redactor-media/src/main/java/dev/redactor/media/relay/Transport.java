package dev.redactor.media.relay;

import dev.redactor.core.BadInputException;
import io.netty.bootstrap.Bootstrap;
import io.netty.channel.ChannelFuture;
import io.netty.channel.ChannelHandler;
import io.netty.channel.ChannelOption;
import io.netty.channel.EventLoopGroup;
import io.netty.channel.FixedRecvByteBufAllocator;
import io.netty.channel.MultiThreadIoEventLoopGroup;
import io.netty.channel.ServerChannel;
import io.netty.channel.epoll.Epoll;
import io.netty.channel.epoll.EpollDatagramChannel;
import io.netty.channel.epoll.EpollIoHandler;
import io.netty.channel.epoll.EpollServerSocketChannel;
import io.netty.channel.nio.NioIoHandler;
import io.netty.channel.socket.nio.NioDatagramChannel;
import io.netty.channel.socket.nio.NioServerSocketChannel;
import io.netty.util.NetUtil;
import io.netty.util.ResourceLeakDetector;
import io.netty.util.concurrent.DefaultThreadFactory;
import java.net.InetSocketAddress;
import java.util.concurrent.TimeUnit;

/** Netty's sockets: native epoll where there is one, and NIO elsewhere. */
public final class Transport {
    private static final boolean EPOLL = Epoll.isAvailable();

    static {
        // It takes a stack trace for one buffer in 128.
        ResourceLeakDetector.setLevel(ResourceLeakDetector.Level.DISABLED);
    }

    private Transport() {}

    public static EventLoopGroup loops(String name, int count) {
        return new MultiThreadIoEventLoopGroup(
                count,
                new DefaultThreadFactory(name, true),
                EPOLL ? EpollIoHandler.newFactory() : NioIoHandler.newFactory());
    }

    public static void stop(EventLoopGroup loops) {
        loops.shutdownGracefully(0, 1, TimeUnit.SECONDS).awaitUninterruptibly();
    }

    public static Class<? extends ServerChannel> tcpServer() {
        return EPOLL ? EpollServerSocketChannel.class : NioServerSocketChannel.class;
    }

    public static ChannelFuture bindUdp(
            EventLoopGroup loop, InetSocketAddress address, int largestDatagram, ChannelHandler handler) {
        return new Bootstrap()
                .group(loop)
                .channel(EPOLL ? EpollDatagramChannel.class : NioDatagramChannel.class)
                // A socket seldom holds a second packet, and asking for one costs a system call.
                .option(
                        ChannelOption.RECVBUF_ALLOCATOR,
                        new FixedRecvByteBufAllocator(largestDatagram).maxMessagesPerRead(1))
                .handler(handler)
                .bind(address)
                .awaitUninterruptibly();
    }

    /** The bound address, or a one-line refusal that names its {@code purpose}. */
    public static InetSocketAddress boundAddress(ChannelFuture binding, String purpose, InetSocketAddress address) {
        if (!binding.awaitUninterruptibly().isSuccess()) {
            String reason = String.valueOf(binding.cause().getMessage()).replaceFirst(".*: ", "");
            throw new BadInputException(
                    "cannot listen for " + purpose + " on " + NetUtil.toSocketAddressString(address) + ": " + reason);
        }
        return (InetSocketAddress) binding.channel().localAddress();
    }

    public static long nowMs() {
        return System.nanoTime() / 1_000_000;
    }
}
