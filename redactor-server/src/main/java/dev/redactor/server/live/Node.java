package dev.redactor.server.live;

import com.standardwebhooks.Webhook;
import dev.redactor.core.BadInputException;
import dev.redactor.media.relay.Relay;
import dev.redactor.media.relay.Transport;
import dev.redactor.server.config.Config;
import dev.redactor.server.control.Calls;
import dev.redactor.server.control.ControlPort;
import dev.redactor.server.demo.DemoCall;
import dev.redactor.server.http.Endpoints;
import dev.redactor.server.http.HttpPort;
import dev.redactor.server.http.OperatorKey;
import dev.redactor.server.pipeline.Models;
import dev.redactor.server.replay.ReplayedCall;
import dev.redactor.server.replay.Replayer;
import dev.redactor.server.webhook.Webhooks;
import io.netty.channel.EventLoopGroup;
import java.net.InetSocketAddress;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Objects;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/** A running service: the relay, the workers, the control port, HTTP and the webhooks, wired together. */
public final class Node implements AutoCloseable {
    private static final int DRAIN_POLL_MS = 100;

    /** With no {@code signer} values are discarded, and with no {@code operator} key no transaction is taken. */
    public record Keys(@Nullable Webhook signer, @Nullable OperatorKey operator) {}

    private final Deque<Runnable> closers = new ArrayDeque<>();
    private final @Nullable Webhooks webhooks;
    private final Calls calls;
    private final InetSocketAddress controlAddress;
    private final String httpUrl;

    public Node(Config config, Models models, Keys keys) {
        try {
            Metrics metrics = new Metrics();
            webhooks = webhooks(config, keys.signer(), metrics);
            Workers workers =
                    new Workers(models, config, metrics, webhooks == null ? (call, capture) -> {} : webhooks::send);
            closers.push(workers::close);
            Relay relay = new Relay(config.media(), config.workers());
            closers.push(relay::close);
            calls = new Calls(relay, workers, metrics, config);

            EventLoopGroup control = loop("control");
            closers.push(() -> control.submit(calls::closeAll).awaitUninterruptibly());
            controlAddress = ControlPort.listen(control, config.control(), calls);
            httpUrl = HttpPort.listen(loop("http"), config.http(), new Endpoints(calls, metrics, keys.operator()));
            warmUp(models, config);
            calls.startTaking(Objects.toString(config.http().url(), httpUrl));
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

    /** Takes no new calls, and waits until the old ones and their webhooks are done, or until told to give up. */
    public void drain(BooleanSupplier givesUp) throws InterruptedException {
        calls.stopTaking();
        do {
            Thread.sleep(DRAIN_POLL_MS);
        } while (!givesUp.getAsBoolean() && !(calls.areOver() && (webhooks == null || webhooks.pending() == 0)));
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
                    metrics.webhookEnded(delivered);
                    Audit.posted(call, capture, delivered);
                });
        metrics.watchWebhooks(opened::pending);
        closers.push(opened::close);
        return opened;
    }

    /** Shows that the models run, and has the first real call meet compiled code. */
    private static void warmUp(Models models, Config config) {
        Replayer.Job call = new Replayer.Job("the self-test", DemoCall::recording, new ReplayedCall.Listener() {});
        for (String failure : new Replayer(models, config.masking()).run(List.of(call), 1)) {
            throw new BadInputException(failure);
        }
    }
}
