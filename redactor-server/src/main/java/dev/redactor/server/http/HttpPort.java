package dev.redactor.server.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.redactor.media.relay.Transport;
import dev.redactor.server.config.Config;
import io.netty.bootstrap.ServerBootstrap;
import io.netty.buffer.Unpooled;
import io.netty.channel.Channel;
import io.netty.channel.ChannelFuture;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInitializer;
import io.netty.channel.EventLoopGroup;
import io.netty.channel.SimpleChannelInboundHandler;
import io.netty.handler.codec.http.DefaultFullHttpResponse;
import io.netty.handler.codec.http.FullHttpRequest;
import io.netty.handler.codec.http.FullHttpResponse;
import io.netty.handler.codec.http.HttpHeaderNames;
import io.netty.handler.codec.http.HttpObjectAggregator;
import io.netty.handler.codec.http.HttpResponseStatus;
import io.netty.handler.codec.http.HttpServerCodec;
import io.netty.handler.codec.http.HttpServerKeepAliveHandler;
import io.netty.handler.codec.http.HttpVersion;
import io.netty.handler.ssl.SslContext;
import io.netty.handler.timeout.ReadTimeoutHandler;
import io.netty.util.NetUtil;

/** Serves the {@link Endpoints} over HTTP or HTTPS. */
public final class HttpPort extends SimpleChannelInboundHandler<FullHttpRequest> {
    private static final int LARGEST_BODY = 8192;
    private static final int IDLE_SECONDS = 120;

    private final Endpoints endpoints;

    private HttpPort(Endpoints endpoints) {
        this.endpoints = endpoints;
    }

    /** Returns the URL that it listens on. */
    public static String listen(EventLoopGroup loop, Config.Http config, Endpoints endpoints) {
        SslContext tls = config.tls();
        ChannelFuture binding = new ServerBootstrap()
                .group(loop)
                .channel(Transport.tcpServer())
                .childHandler(new ChannelInitializer<>() {
                    @Override
                    protected void initChannel(Channel connection) {
                        if (tls != null) {
                            connection.pipeline().addLast(tls.newHandler(connection.alloc()));
                        }
                        connection
                                .pipeline()
                                .addLast(
                                        new ReadTimeoutHandler(IDLE_SECONDS),
                                        new HttpServerCodec(),
                                        new HttpServerKeepAliveHandler(),
                                        new HttpObjectAggregator(LARGEST_BODY),
                                        new HttpPort(endpoints));
                    }
                })
                .bind(config.listen());
        return (tls == null ? "http://" : "https://")
                + NetUtil.toSocketAddressString(Transport.boundAddress(binding, "HTTP", config.listen()));
    }

    @Override
    @SuppressWarnings("FutureReturnValueIgnored") // A client that has gone needs no answer.
    protected void channelRead0(ChannelHandlerContext context, FullHttpRequest request) {
        Endpoints.Answer answer = request.decoderResult().isSuccess()
                ? endpoints.answer(request)
                : new Endpoints.Answer(HttpResponseStatus.BAD_REQUEST, "malformed request\n");
        FullHttpResponse response = new DefaultFullHttpResponse(
                HttpVersion.HTTP_1_1, answer.status(), Unpooled.copiedBuffer(answer.text(), UTF_8));
        response.headers()
                .set(HttpHeaderNames.CONTENT_TYPE, "text/plain; version=0.0.4; charset=utf-8")
                .setInt(HttpHeaderNames.CONTENT_LENGTH, response.content().readableBytes());
        context.writeAndFlush(response);
    }

    @Override
    @SuppressWarnings("FutureReturnValueIgnored") // Closing is the last resort already.
    public void exceptionCaught(ChannelHandlerContext context, Throwable failure) {
        context.close();
    }
}
