package dev.redactor.server.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.redactor.media.relay.Transport;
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
import io.netty.handler.codec.http.HttpMethod;
import io.netty.handler.codec.http.HttpObjectAggregator;
import io.netty.handler.codec.http.HttpResponseStatus;
import io.netty.handler.codec.http.HttpServerCodec;
import io.netty.handler.codec.http.HttpServerKeepAliveHandler;
import io.netty.handler.codec.http.HttpVersion;
import io.netty.handler.codec.http.QueryStringDecoder;
import io.netty.handler.timeout.ReadTimeoutHandler;
import java.net.InetSocketAddress;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;

/** Serves /healthz and /metrics. */
public final class HttpEndpoints extends SimpleChannelInboundHandler<FullHttpRequest> {
    private static final int LARGEST_REQUEST = 8192;
    private static final int IDLE_SECONDS = 120;

    private final BooleanSupplier healthy;
    private final Supplier<String> metrics;

    private HttpEndpoints(BooleanSupplier healthy, Supplier<String> metrics) {
        this.healthy = healthy;
        this.metrics = metrics;
    }

    public static InetSocketAddress listen(
            EventLoopGroup loop, InetSocketAddress address, BooleanSupplier healthy, Supplier<String> metrics) {
        ChannelFuture binding = new ServerBootstrap()
                .group(loop)
                .channel(Transport.tcpServer())
                .childHandler(new ChannelInitializer<>() {
                    @Override
                    protected void initChannel(Channel connection) {
                        connection
                                .pipeline()
                                .addLast(
                                        new ReadTimeoutHandler(IDLE_SECONDS),
                                        new HttpServerCodec(),
                                        new HttpServerKeepAliveHandler(),
                                        new HttpObjectAggregator(LARGEST_REQUEST),
                                        new HttpEndpoints(healthy, metrics));
                    }
                })
                .bind(address);
        return (InetSocketAddress) Transport.bound(binding, "HTTP", address).localAddress();
    }

    @Override
    @SuppressWarnings("FutureReturnValueIgnored") // A client that has gone needs no answer.
    protected void channelRead0(ChannelHandlerContext context, FullHttpRequest request) {
        context.writeAndFlush(respond(request));
    }

    @Override
    @SuppressWarnings("FutureReturnValueIgnored") // Closing is the last resort already.
    public void exceptionCaught(ChannelHandlerContext context, Throwable failure) {
        context.close();
    }

    private FullHttpResponse respond(FullHttpRequest request) {
        if (request.decoderResult().isFailure()) {
            return text(HttpResponseStatus.BAD_REQUEST, "malformed request\n");
        }
        if (!request.method().equals(HttpMethod.GET) && !request.method().equals(HttpMethod.HEAD)) {
            return text(HttpResponseStatus.METHOD_NOT_ALLOWED, "only GET is served\n");
        }
        return switch (new QueryStringDecoder(request.uri()).rawPath()) {
            case "/healthz" ->
                healthy.getAsBoolean()
                        ? text(HttpResponseStatus.OK, "ok\n")
                        : text(HttpResponseStatus.SERVICE_UNAVAILABLE, "not taking calls\n");
            case "/metrics" -> text(HttpResponseStatus.OK, metrics.get());
            default -> text(HttpResponseStatus.NOT_FOUND, "try /healthz or /metrics\n");
        };
    }

    private static FullHttpResponse text(HttpResponseStatus status, String body) {
        FullHttpResponse response =
                new DefaultFullHttpResponse(HttpVersion.HTTP_1_1, status, Unpooled.copiedBuffer(body, UTF_8));
        response.headers()
                .set(HttpHeaderNames.CONTENT_TYPE, "text/plain; version=0.0.4; charset=utf-8")
                .setInt(HttpHeaderNames.CONTENT_LENGTH, response.content().readableBytes());
        return response;
    }
}
