package dev.redactor.server.commands;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.redactor.core.BadInputException;
import dev.redactor.core.transcript.MaskedLine;
import dev.redactor.media.files.Recording;
import dev.redactor.server.config.Config;
import dev.redactor.server.config.Settings;
import dev.redactor.server.demo.Demo;
import dev.redactor.server.demo.PaymentSystem;
import dev.redactor.server.http.OperatorKey;
import dev.redactor.server.live.Audit;
import dev.redactor.server.live.Node;
import dev.redactor.server.pipeline.Models;
import dev.redactor.server.webhook.Webhooks;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.UUID;
import java.util.concurrent.Callable;
import java.util.concurrent.Semaphore;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "demo", description = "Start a node, place a recorded call through it, and show what happens.")
public final class DemoCommand implements Callable<Integer> {
    @Mixin
    private ConfigOption configOption;

    @Mixin
    private ChannelOption channelOption;

    @Option(
            names = "--out",
            paramLabel = "FILE",
            description = "Gets what the agent heard (default: ${DEFAULT-VALUE}).")
    private Path heardFile = Path.of("demo-heard.wav");

    @Parameters(arity = "0..1", paramLabel = "FILE", description = "Your own recording (default: a bundled call).")
    private @Nullable Path file;

    @Option(names = "--show-values", description = "Print the values captured from FILE, and not just their lengths.")
    private boolean showsValues;

    @Option(names = "--stay", description = "Keep the page up after the call, as the demo does on a terminal.")
    private boolean stays;

    @Override
    public Integer call() throws IOException, InterruptedException, ReflectiveOperationException {
        PrintWriter out = new PrintWriter(System.out, true, UTF_8);
        ((ch.qos.logback.classic.Logger) LoggerFactory.getLogger(Audit.LOGGER))
                .setLevel(ch.qos.logback.classic.Level.WARN);
        Demo demo = file == null ? Demo.bundled(out) : Demo.of(file, channelOption.first(), showsValues, out);
        if (file != null && Files.exists(heardFile) && Files.isSameFile(file, heardFile)) {
            throw new BadInputException(file + " would be overwritten; name another file with --out");
        }
        try (PaymentSystem payments = new PaymentSystem()) {
            Settings settings = configOption.settings();
            // Free ports on loopback, so that the demo runs beside a real node and reaches nothing else.
            settings.reset("control.", "http.", "media.address", "media.advertised", "media.inside");
            settings.set("control.listen", "127.0.0.1:0", "the demo");
            settings.set("http.listen", "127.0.0.1:0", "the demo");
            settings.set("webhook.url", payments.url(), "the demo");
            Config config = Config.of(settings);
            String key = UUID.randomUUID().toString().replace("-", "");
            OperatorKey operator = new OperatorKey(key);
            Node.Keys keys = new Node.Keys(Webhooks.signer(payments.key()), operator);
            try (Node node = new Node(config, () -> models(config, out), keys, demo.page.routes(operator))) {
                String address = node.httpUrl() + "/demo#key=" + key;
                out.println("The agent's screen is at " + address + "\n");
                out.println(
                        file == null
                                ? "A synthetic caller pays with a test card. *** is what the agent does not hear.\n"
                                : "Playing " + file + ". " + MaskedLine.MASK + " is what is masked.\n");
                demo.call(node, payments);
                Recording.writeMono(demo.page.heard(), heardFile);
                out.println("\nWhat the agent heard is in " + heardFile);
                if (stays || isOnTerminal()) {
                    Semaphore stops = StopSignals.count();
                    out.println("Play the call back at " + address + "\nPress Ctrl-C to stop.");
                    stops.acquire();
                }
            }
        }
        return 0;
    }

    @SuppressWarnings("SystemConsoleNull") // With this provider it is null off a terminal on JDK 22 to 24 too.
    private static boolean isOnTerminal() {
        System.setProperty("jdk.console", "java.base");
        return System.console() != null;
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
