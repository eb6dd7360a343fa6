package dev.redactor.server.http;

import dev.redactor.media.relay.Transport;
import dev.redactor.server.config.Config;
import io.netty.bootstrap.ServerBootstrap;
import io.netty.buffer.Unpooled;
import io.netty.channel.Channel;
import io.netty.channel.ChannelFuture;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInitializer;
import io.netty.channel.ChannelOption;
import io.netty.channel.EventLoopGroup;
import io.netty.channel.SimpleChannelInboundHandler;
import io.netty.handler.codec.http.DefaultFullHttpResponse;
import io.netty.handler.codec.http.DefaultHttpResponse;
import io.netty.handler.codec.http.FullHttpRequest;
import io.netty.handler.codec.http.FullHttpResponse;
import io.netty.handler.codec.http.HttpHeaderNames;
import io.netty.handler.codec.http.HttpMethod;
import io.netty.handler.codec.http.HttpObjectAggregator;
import io.netty.handler.codec.http.HttpResponse;
import io.netty.handler.codec.http.HttpResponseStatus;
import io.netty.handler.codec.http.HttpServerCodec;
import io.netty.handler.codec.http.HttpServerKeepAliveHandler;
import io.netty.handler.codec.http.HttpUtil;
import io.netty.handler.codec.http.HttpVersion;
import io.netty.handler.codec.http.cors.CorsConfig;
import io.netty.handler.codec.http.cors.CorsConfigBuilder;
import io.netty.handler.codec.http.cors.CorsHandler;
import io.netty.handler.ssl.SslContext;
import io.netty.handler.timeout.ReadTimeoutHandler;
import io.netty.util.NetUtil;

/** Serves the {@link Endpoints} over HTTP or HTTPS. */
public final class HttpPort extends SimpleChannelInboundHandler<FullHttpRequest> {
    private static final int LARGEST_BODY = 8192;
    private static final int IDLE_SECONDS = 120;
    /** Left alone, the kernel would keep megabytes for a browser that has stopped reading. */
    private static final int STREAM_SOCKET_BYTES = 32 * 1024;

    private final Endpoints endpoints;
    private boolean streaming;

    private HttpPort(Endpoints endpoints) {
        this.endpoints = endpoints;
    }

    /** Returns the URL that it listens on. */
    public static String listen(EventLoopGroup loop, Config.Http config, Endpoints endpoints) {
        SslContext tls = config.tls();
        CorsConfig crms = CorsConfigBuilder.forOrigins(config.origins().toArray(String[]::new))
                .allowedRequestMethods(HttpMethod.GET, HttpMethod.POST)
                .allowedRequestHeaders("authorization", "content-type", "last-event-id")
                .build();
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
                                        new CorsHandler(crms),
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
        // A client that asks on without reading its answers would fill the heap with them.
        if (streaming || !context.channel().isWritable()) {
            context.close();
            return;
        }
        Answer answer = request.decoderResult().isSuccess()
                ? endpoints.answer(request)
                : Answer.line(HttpResponseStatus.BAD_REQUEST, "malformed request");
        if (answer instanceof Answer.Body body) {
            FullHttpResponse response = new DefaultFullHttpResponse(
                    HttpVersion.HTTP_1_1, body.status(), Unpooled.wrappedBuffer(body.bytes()));
            body.headers().forEach(response.headers()::set);
            HttpUtil.setContentLength(response, body.bytes().length);
            context.writeAndFlush(labelled(response, body.type()));
        } else if (answer instanceof Answer.Events events) {
            streaming = true;
            EventStream.start(context.channel(), events);
            context.pipeline().remove(ReadTimeoutHandler.class);
            context.channel().config().setOption(ChannelOption.SO_SNDBUF, STREAM_SOCKET_BYTES);
            HttpResponse response = new DefaultHttpResponse(HttpVersion.HTTP_1_1, HttpResponseStatus.OK);
            HttpUtil.setTransferEncodingChunked(response, true);
            HttpUtil.setKeepAlive(response, false);
            response.headers().set("x-accel-buffering", "no"); // Or nginx would hold the events back.
            context.writeAndFlush(labelled(response, "text/event-stream"));
            if (request.method().equals(HttpMethod.HEAD)) {
                context.close();
            }
        }
    }

    @Override
    @SuppressWarnings("FutureReturnValueIgnored") // Closing is the last resort already.
    public void exceptionCaught(ChannelHandlerContext context, Throwable failure) {
        context.close();
    }

    private static HttpResponse labelled(HttpResponse response, String type) {
        response.headers()
                .set(HttpHeaderNames.CONTENT_TYPE, type)
                .set(HttpHeaderNames.CACHE_CONTROL, "no-store")
                .set("referrer-policy", "no-referrer")
                .set("x-content-type-options", "nosniff");
        return response;
    }
}
