package dev.redactor.server.config;

import dev.redactor.core.MaskingPolicy;
import dev.redactor.core.values.SecretType;
import dev.redactor.media.relay.Relay;
import io.netty.handler.ipfilter.IpSubnetFilterRule;
import io.netty.handler.ssl.SslContext;
import io.netty.handler.ssl.SslContextBuilder;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;
import javax.net.ssl.SSLException;
import org.jspecify.annotations.Nullable;

/** The checked configuration. config/redactor.toml explains each part. */
public record Config(
        Control control,
        Http http,
        Relay.Network media,
        Duration mediaTimeout,
        @Nullable URI webhookUrl,
        Duration webhookDeadline,
        MaskingPolicy masking,
        Path modelFolder,
        String phraseModel,
        int workers,
        int replayThreads,
        int maxCalls,
        Duration drain) {
    public record Control(InetSocketAddress listen, List<IpSubnetFilterRule> allowed) {
        public boolean allows(InetSocketAddress source) {
            return allowed.stream().anyMatch(subnet -> subnet.matches(source));
        }
    }

    public record Http(InetSocketAddress listen, @Nullable SslContext tls, @Nullable URI url, List<String> origins) {}

    private static final int PORTS_A_CALL = 4;
    private static final int CALLS_A_CORE = 80;
    private static final int MOST_MENU_KEYS = 4;
    private static final int HOUR_S = 3600;

    public static Config of(Settings settings) {
        Addresses addresses = new Addresses(settings);
        int cores = Runtime.getRuntime().availableProcessors();
        int workers = settings.number("node.workers", 0, 1024);
        int maxCalls = settings.number("node.max_calls", 0, 100_000);
        String folder = settings.text("models.folder");
        String phrase = settings.text("models.phrase");
        if (phrase.isBlank()) {
            throw settings.refusal("models.phrase", "must be \"download\", \"none\" or a folder");
        }
        return new Config(
                new Control(addresses.socket("control.listen"), addresses.subnets("control.allow")),
                http(settings, addresses),
                media(settings, addresses),
                Duration.ofSeconds(settings.number("media.timeout_s", 1, HOUR_S)),
                addresses.secureUrl("webhook.url"),
                Duration.ofSeconds(settings.number("webhook.deadline_s", 1, HOUR_S)),
                new MaskingPolicy(
                        settings.flag("masking.strict"),
                        settings.number("masking.menu_keys", 0, MOST_MENU_KEYS),
                        TypeSettings.of(settings)),
                folder.isEmpty() ? shippedModels() : Path.of(folder),
                phrase,
                workers > 0 ? workers : Math.max(1, cores / 2),
                workers > 0 ? workers : cores,
                maxCalls > 0 ? maxCalls : CALLS_A_CORE * cores,
                Duration.ofSeconds(settings.number("node.drain_s", 0, 24 * HOUR_S)));
    }

    public static Path shippedModels() {
        return Path.of(System.getProperty("redactor.home", "."), "models");
    }

    public List<SecretType> secretTypes() {
        return Stream.concat(Stream.of(SecretType.BuiltIn.values()), masking.types().secrets().stream())
                .toList();
    }

    private static Http http(Settings settings, Addresses addresses) {
        InetSocketAddress listen = addresses.socket("http.listen");
        boolean plain = settings.text("http.certificate").isEmpty()
                && settings.text("http.private_key").isEmpty();
        if (plain && !listen.getAddress().isLoopbackAddress()) {
            throw settings.refusal(
                    "http.listen", "is beyond loopback, so it needs http.certificate and http.private_key");
        }
        return new Http(
                listen,
                plain ? null : tls(settings),
                addresses.secureUrl("http.url"),
                addresses.origins("http.origins"));
    }

    private static SslContext tls(Settings settings) {
        try {
            return SslContextBuilder.forServer(settings.file("http.certificate"), settings.file("http.private_key"))
                    .build();
        } catch (SSLException | IllegalArgumentException e) {
            throw settings.refusal(
                    "http.certificate", "and http.private_key must be a PEM chain and an unencrypted PKCS #8 key");
        }
    }

    private static Relay.Network media(Settings settings, Addresses addresses) {
        InetAddress address = addresses.host("media.address", null);
        Relay.Interface outside = new Relay.Interface(address, addresses.host("media.advertised", address));
        boolean shared = settings.text("media.inside_address").isEmpty();
        InetAddress inside = addresses.host("media.inside_address", address);
        int lowest = settings.number("media.port_min", 1024, Addresses.HIGHEST_PORT - PORTS_A_CALL);
        return new Relay.Network(
                outside,
                new Relay.Interface(
                        inside, addresses.host("media.inside_advertised", shared ? outside.advertised() : inside)),
                lowest,
                settings.number("media.port_max", lowest + lowest % 2 + PORTS_A_CALL - 1, Addresses.HIGHEST_PORT));
    }
}
