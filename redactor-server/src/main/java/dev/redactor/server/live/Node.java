package dev.redactor.server.live;

import com.standardwebhooks.Webhook;
import dev.redactor.media.relay.Relay;
import dev.redactor.media.relay.Transport;
import dev.redactor.server.config.Config;
import dev.redactor.server.control.Calls;
import dev.redactor.server.control.ControlPort;
import dev.redactor.server.http.CallsApi;
import dev.redactor.server.http.Endpoints;
import dev.redactor.server.http.EventStream;
import dev.redactor.server.http.HttpPort;
import dev.redactor.server.http.OperatorKey;
import dev.redactor.server.http.Pages;
import dev.redactor.server.http.Route;
import dev.redactor.server.pipeline.Models;
import dev.redactor.server.webhook.Webhooks;
import io.netty.channel.EventLoopGroup;
import java.net.InetSocketAddress;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/** A running service: the relay, the workers, the control port, HTTP and the webhooks, wired together. */
public final class Node implements AutoCloseable {
    private static final int DRAIN_POLL_MS = 100;

    /** With no {@code signer} values are discarded, and with no {@code operator} key no call can be seen. */
    public record Keys(@Nullable Webhook signer, @Nullable OperatorKey operator) {}

    private final Deque<Runnable> closers = new ArrayDeque<>();
    private final @Nullable Webhooks webhooks;
    private final Calls calls;
    private final InetSocketAddress controlAddress;
    private final String httpUrl;

    /** {@code extras} are served beside the node's own routes. */
    public Node(Config config, Callable<Models> models, Keys keys, List<Route> extras) {
        try {
            WarmUp warmUp = new WarmUp(models, config.masking());
            closers.push(warmUp::close);
            Metrics metrics = new Metrics();
            Webhooks posts = webhooks(config, keys.signer(), metrics);
            webhooks = posts;
            Relay relay = new Relay(config.media(), config.workers());
            closers.push(relay::close);
            Workers workers = new Workers(warmUp.models(), config, metrics, (call, capture) -> {
                if (posts != null) {
                    metrics.webhookBegan(capture);
                    posts.send(call, capture);
                }
            });
            closers.push(workers::close);
            calls = new Calls(relay, workers, metrics, config);

            EventLoopGroup control = loop("control");
            closers.push(() -> control.submit(calls::closeAll).awaitUninterruptibly());
            controlAddress = ControlPort.listen(control, config.control(), calls);
            List<List<Route>> routes = List.of(
                    new CallsApi(calls, keys.operator(), config.secretTypes()).routes(),
                    Pages.routes(config.http().origins()),
                    extras);
            httpUrl = HttpPort.listen(loop("http"), config.http(), new Endpoints(calls, metrics, routes));
            warmUp.selfTest();
            calls.startTaking(Objects.toString(config.http().url(), httpUrl));
            warmUp.goOnInBackground();
        } catch (RuntimeException e) {
            close();
            throw e;
        }
    }

    public InetSocketAddress controlAddress() {
        return controlAddress;
    }

    public String httpUrl() {
        return httpUrl;
    }

    public Optional<LiveCall> find(String callId) {
        return calls.find(callId);
    }

    /** Takes no new calls, and waits until the old ones and their webhooks are done, or until told to give up. */
    public void drain(BooleanSupplier givesUp) throws InterruptedException {
        calls.stopTaking();
        do {
            Thread.sleep(DRAIN_POLL_MS);
        } while (!givesUp.getAsBoolean() && !(calls.areOver() && (webhooks == null || webhooks.pending() == 0)));
        Thread.sleep(2L * EventStream.POLL_MS); // So that the last calls' screens are told of the end.
    }

    @Override
    public void close() {
        while (!closers.isEmpty()) {
            closers.pop().run();
        }
    }

    private EventLoopGroup loop(String name) {
        EventLoopGroup loop = Transport.loops(name, 1);
        closers.push(() -> Transport.stop(loop));
        return loop;
    }

    private @Nullable Webhooks webhooks(Config config, @Nullable Webhook signer, Metrics metrics) {
        if (config.webhookUrl() == null || signer == null) {
            return null;
        }
        Webhooks opened =
                new Webhooks(config.webhookUrl(), signer, config.webhookDeadline(), (call, capture, delivered) -> {
                    metrics.webhookEnded(capture, delivered);
                    Audit.posted(call, capture, delivered);
                });
        metrics.watchWebhooks(opened::pending);
        closers.push(opened::close);
        return opened;
    }
}
