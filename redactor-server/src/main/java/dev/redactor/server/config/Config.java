package dev.redactor.server.config;

import dev.redactor.core.MaskingPolicy;
import io.netty.util.NetUtil;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.nio.file.Path;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The checked configuration. config/redactor.toml explains each part. */
public record Config(
        InetSocketAddress control,
        InetSocketAddress http,
        Media media,
        @Nullable URI webhookUrl,
        MaskingPolicy masking,
        Path modelFolder,
        String phraseModel,
        int workers,
        int replayThreads,
        int maxCalls) {
    public record Media(InetAddress address, int lowestPort, int highestPort) {}

    private static final int HIGHEST_PORT = 65535;
    private static final int PORTS_A_CALL = 4;
    private static final int CALLS_A_CORE = 60;
    private static final int MOST_MENU_KEYS = 4;
    private static final Pattern HOST_AND_PORT = Pattern.compile("(.+):(\\d{1,5})");

    public static Config of(Settings settings) {
        int cores = Runtime.getRuntime().availableProcessors();
        int workers = settings.number("node.workers", 0, 1024);
        int maxCalls = settings.number("node.max_calls", 0, 100_000);
        String folder = settings.text("models.folder");
        return new Config(
                socket(settings, "control.listen"),
                socket(settings, "http.listen"),
                media(settings),
                webhookUrl(settings),
                new MaskingPolicy(
                        settings.flag("masking.strict"), settings.number("masking.menu_keys", 0, MOST_MENU_KEYS)),
                folder.isEmpty() ? Path.of(System.getProperty("redactor.home", "."), "models") : Path.of(folder),
                settings.text("models.phrase"),
                workers > 0 ? workers : Math.max(1, cores / 2),
                workers > 0 ? workers : cores,
                maxCalls > 0 ? maxCalls : CALLS_A_CORE * cores);
    }

    private static Media media(Settings settings) {
        InetAddress address = ip(settings.text("media.address"));
        if (address == null || address.isAnyLocalAddress()) {
            throw settings.refusal(
                    "media.address", "must be one of this machine's IP addresses, since it goes into SDP");
        }
        int lowest = settings.number("media.port_min", 1024, HIGHEST_PORT - PORTS_A_CALL);
        return new Media(
                address,
                lowest,
                settings.number("media.port_max", lowest + lowest % 2 + PORTS_A_CALL - 1, HIGHEST_PORT));
    }

    private static InetSocketAddress socket(Settings settings, String key) {
        Matcher parts = HOST_AND_PORT.matcher(settings.text(key));
        InetAddress address = parts.matches() ? ip(parts.group(1)) : null;
        if (address == null || Integer.parseInt(parts.group(2)) > HIGHEST_PORT) {
            throw settings.refusal(key, "must be an IP address and a port, such as 127.0.0.1:2223 or [::1]:2223");
        }
        return new InetSocketAddress(address, Integer.parseInt(parts.group(2)));
    }

    private static @Nullable URI webhookUrl(Settings settings) {
        String text = settings.text("webhook.url").strip();
        if (text.isEmpty()) {
            return null;
        }
        try {
            URI url = URI.create(text);
            InetAddress host = ip(String.valueOf(url.getHost()));
            boolean loopback = host != null && host.isLoopbackAddress();
            boolean allowed =
                    "https".equalsIgnoreCase(url.getScheme()) || (loopback && "http".equalsIgnoreCase(url.getScheme()));
            if (allowed && url.getHost() != null && url.getPort() <= HIGHEST_PORT) {
                return url;
            }
        } catch (IllegalArgumentException e) {
            throw settings.refusal("webhook.url", "is not a URL");
        }
        throw settings.refusal("webhook.url", "must be an https:// URL, or http:// to loopback");
    }

    private static @Nullable InetAddress ip(String text) {
        return text.equals("localhost")
                ? InetAddress.getLoopbackAddress()
                : NetUtil.createInetAddressFromIpAddressString(text);
    }
}
