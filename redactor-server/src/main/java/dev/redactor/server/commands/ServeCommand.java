package dev.redactor.server.commands;

import com.standardwebhooks.Webhook;
import dev.redactor.server.config.Config;
import dev.redactor.server.config.Settings;
import dev.redactor.server.http.OperatorKey;
import dev.redactor.server.live.Node;
import dev.redactor.server.pipeline.Models;
import dev.redactor.server.webhook.Webhooks;
import io.netty.util.NetUtil;
import java.io.IOException;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.Semaphore;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(name = "serve", description = "Run the service. SIGTERM lets its calls finish; a second one does not wait.")
public final class ServeCommand implements Callable<Integer> {
    private static final Logger LOG = LoggerFactory.getLogger(ServeCommand.class);

    @Mixin
    private ConfigOption configOption;

    @Option(
            names = "--webhook-url",
            paramLabel = "URL",
            description = "Where values are posted. The signing key is in " + Webhooks.KEY_VARIABLE + ".")
    private @Nullable String webhookUrl;

    @Override
    public Integer call() throws IOException, InterruptedException, ReflectiveOperationException {
        Settings settings = configOption.settings();
        if (webhookUrl != null) {
            settings.set("webhook.url", webhookUrl, "--webhook-url");
        }
        Config config = Config.of(settings);
        Webhook signer = config.webhookUrl() == null ? null : Webhooks.signer(System.getenv(Webhooks.KEY_VARIABLE));
        String operatorKey = System.getenv().getOrDefault(OperatorKey.VARIABLE, "");
        Node.Keys keys = new Node.Keys(signer, operatorKey.isEmpty() ? null : new OperatorKey(operatorKey));
        try (Node node = new Node(config, () -> Models.load(config), keys, List.of())) {
            Semaphore stops = StopSignals.count();
            if (signer == null) {
                LOG.warn("No webhook URL: values are masked and then discarded");
            }
            if (keys.operator() == null) {
                LOG.info("No {}: the agent's screen and the supervisor's page are locked", OperatorKey.VARIABLE);
            }
            LOG.info(
                    "Taking calls: control on udp {}, HTTP on {}",
                    NetUtil.toSocketAddressString(node.controlAddress()),
                    node.httpUrl());
            stops.acquire();
            LOG.info(
                    "Draining for at most {} s; signal again to stop now",
                    config.drain().toSeconds());
            Instant limit = Instant.now().plus(config.drain());
            node.drain(() -> stops.tryAcquire() || Instant.now().isAfter(limit));
        }
        LOG.info("Stopped");
        return 0;
    }
}
