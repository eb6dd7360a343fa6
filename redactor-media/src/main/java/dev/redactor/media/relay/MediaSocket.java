package dev.redactor.media.relay;

import dev.redactor.core.BadInputException;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufUtil;
import io.netty.channel.Channel;
import io.netty.channel.ChannelFuture;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.EventLoopGroup;
import io.netty.channel.SimpleChannelInboundHandler;
import io.netty.channel.socket.DatagramPacket;
import java.net.InetSocketAddress;
import java.util.function.BiConsumer;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** One UDP port of a call. It discards what arrives until it is given a receiver. */
final class MediaSocket extends SimpleChannelInboundHandler<DatagramPacket> {
    private static final Logger LOG = LoggerFactory.getLogger(MediaSocket.class);
    private static final int LARGEST_PACKET = 2048;

    private volatile BiConsumer<byte[], InetSocketAddress> receiver = (datagram, source) -> {};
    final ChannelFuture binding;

    MediaSocket(EventLoopGroup loop, InetSocketAddress address) {
        binding = Transport.bindUdp(loop, address, LARGEST_PACKET, this);
    }

    void deliverTo(BiConsumer<byte[], InetSocketAddress> newReceiver) {
        receiver = newReceiver;
    }

    @SuppressWarnings("FutureReturnValueIgnored") // A void promise reports failures to exceptionCaught.
    void send(byte[] datagram, InetSocketAddress destination) {
        Channel socket = binding.channel();
        ByteBuf bytes = socket.alloc().directBuffer(datagram.length).writeBytes(datagram);
        socket.writeAndFlush(new DatagramPacket(bytes, destination), socket.voidPromise());
    }

    void close() {
        if (binding.isSuccess()) {
            binding.channel().close().awaitUninterruptibly();
        }
    }

    @Override
    protected void channelRead0(ChannelHandlerContext context, DatagramPacket datagram) {
        receiver.accept(ByteBufUtil.getBytes(datagram.content()), datagram.sender());
    }

    @Override
    public void exceptionCaught(ChannelHandlerContext context, Throwable failure) {
        LOG.debug("Media socket: {}", BadInputException.explain(failure));
    }
}
