package dev.redactor.server.live;

import com.standardwebhooks.Webhook;
import dev.redactor.core.BadInputException;
import dev.redactor.core.values.Capture;
import dev.redactor.media.relay.Relay;
import dev.redactor.media.relay.Transport;
import dev.redactor.server.config.Config;
import dev.redactor.server.control.Calls;
import dev.redactor.server.control.ControlPort;
import dev.redactor.server.demo.DemoCall;
import dev.redactor.server.http.HttpEndpoints;
import dev.redactor.server.pipeline.Models;
import dev.redactor.server.replay.ReplayedCall;
import dev.redactor.server.replay.Replayer;
import dev.redactor.server.webhook.CallLabel;
import dev.redactor.server.webhook.Webhooks;
import io.netty.channel.EventLoopGroup;
import io.netty.util.NetUtil;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/** A running service: the relay, the workers, the control port, HTTP and the webhooks, wired together. */
public final class Node implements AutoCloseable {
    private static final Duration WEBHOOK_FLUSH = Duration.ofSeconds(10);

    private final Deque<Runnable> closers = new ArrayDeque<>();
    private final AtomicBoolean ready = new AtomicBoolean();
    private final InetSocketAddress controlAddress;
    private final InetSocketAddress httpAddress;

    /** With no {@code signer}, values are discarded. */
    public Node(Config config, Models models, @Nullable Webhook signer) {
        try {
            Metrics metrics = new Metrics();
            Workers workers = new Workers(models, config, metrics, valueSink(config, signer, metrics));
            closers.push(workers::close);
            Config.Media media = config.media();
            Relay relay = new Relay(media.address(), media.lowestPort(), media.highestPort(), config.workers());
            closers.push(relay::close);
            EventLoopGroup signalling = Transport.loops("control", 1);
            closers.push(
                    () -> signalling.shutdownGracefully(0, 1, TimeUnit.SECONDS).awaitUninterruptibly());

            httpAddress = HttpEndpoints.listen(
                    signalling, config.http(), () -> ready.get() && workers.areTicking(), metrics::scrape);
            Calls calls = new Calls(relay, workers, metrics, config.maxCalls(), httpUrl());
            closers.push(() -> signalling.submit(calls::closeAll).awaitUninterruptibly());
            controlAddress = ControlPort.listen(signalling, config.control(), calls);
            warmUp(models, config);
            ready.set(true);
        } catch (RuntimeException e) {
            close();
            throw e;
        }
    }

    public InetSocketAddress controlAddress() {
        return controlAddress;
    }

    public String httpUrl() {
        return "http://" + NetUtil.toSocketAddressString(httpAddress);
    }

    @Override
    public void close() {
        ready.set(false);
        while (!closers.isEmpty()) {
            closers.pop().run();
        }
    }

    private BiConsumer<CallLabel, Capture> valueSink(Config config, @Nullable Webhook signer, Metrics metrics) {
        if (config.webhookUrl() == null || signer == null) {
            return (call, capture) -> {};
        }
        Webhooks webhooks = new Webhooks(config.webhookUrl(), signer, metrics::webhookEnded);
        closers.push(() -> webhooks.flush(WEBHOOK_FLUSH));
        return webhooks::send;
    }

    /** Shows that the models run, and has the first real call meet compiled code. */
    private static void warmUp(Models models, Config config) {
        Replayer.Job call = new Replayer.Job("the self-test", DemoCall::recording, new ReplayedCall.Listener() {});
        for (String failure : new Replayer(models, config.masking()).run(List.of(call), 1)) {
            throw new BadInputException(failure);
        }
    }
}
