package dev.redactor.server.commands;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.redactor.core.BadInputException;
import dev.redactor.media.files.Recording;
import dev.redactor.server.config.Config;
import dev.redactor.server.config.Settings;
import dev.redactor.server.demo.Demo;
import dev.redactor.server.demo.PaymentSystem;
import dev.redactor.server.live.Audit;
import dev.redactor.server.live.Node;
import dev.redactor.server.pipeline.Models;
import dev.redactor.server.webhook.Webhooks;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import org.slf4j.LoggerFactory;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(name = "demo", description = "Start a node, place a bundled call through it, and show what happens.")
public final class DemoCommand implements Callable<Integer> {
    @Mixin
    private ConfigOption configOption;

    @Option(
            names = "--out",
            paramLabel = "FILE",
            description = "Gets what the agent heard (default: ${DEFAULT-VALUE}).")
    private Path heardFile = Path.of("demo-heard.wav");

    @Override
    public Integer call() throws IOException {
        PrintWriter out = new PrintWriter(System.out, true, UTF_8);
        ((ch.qos.logback.classic.Logger) LoggerFactory.getLogger(Audit.LOGGER))
                .setLevel(ch.qos.logback.classic.Level.WARN);
        try (PaymentSystem payments = new PaymentSystem()) {
            Settings settings = configOption.settings();
            // Free ports on loopback, so that the demo runs beside a real node and reaches nothing else.
            settings.reset("control.", "http.", "media.address", "media.advertised", "media.inside");
            settings.set("control.listen", "127.0.0.1:0", "the demo");
            settings.set("http.listen", "127.0.0.1:0", "the demo");
            settings.set("webhook.url", payments.url(), "the demo");
            Config config = Config.of(settings);
            try (Node node =
                    new Node(config, models(config, out), new Node.Keys(Webhooks.signer(payments.key()), null))) {
                out.println("A synthetic caller pays with a test card. *** is what the agent does not hear.\n");
                Recording.writeMono(Demo.call(node, payments, out), heardFile);
            }
        }
        out.println("\nWhat the agent heard is in " + heardFile);
        return 0;
    }

    private static Models models(Config config, PrintWriter out) throws IOException {
        Models models = Models.withoutPhrases(config);
        try {
            return models.withPhrases(config.phraseModel());
        } catch (BadInputException | IOException e) {
            if (!config.phraseModel().equals("download")) {
                throw e;
            }
            out.println("Notice: " + BadInputException.explain(e) + ". Going on without the phrase model.");
            return models.withPhrases("none");
        }
    }
}
