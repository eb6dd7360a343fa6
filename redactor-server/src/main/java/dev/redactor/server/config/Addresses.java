package dev.redactor.server.config;

import io.netty.handler.ipfilter.IpFilterRuleType;
import io.netty.handler.ipfilter.IpSubnetFilterRule;
import io.netty.util.NetUtil;
import java.net.Inet6Address;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads the settings that are addresses. None but a URL is ever looked up by name. */
final class Addresses {
    static final int HIGHEST_PORT = 65535;

    private static final Pattern HOST_AND_PORT = Pattern.compile("(.+):(\\d{1,5})");
    private static final Pattern SUBNET = Pattern.compile("([^/]+)(?:/(\\d{1,3}))?");
    private static final Pattern ORIGIN = Pattern.compile("https?://([a-z0-9.-]+|\\[[0-9a-f:]+])(:\\d{1,5})?");

    private final Settings settings;

    Addresses(Settings settings) {
        this.settings = settings;
    }

    /** One host's address. An empty setting gives {@code fallback}, if there is one. */
    InetAddress host(String key, @Nullable InetAddress fallback) {
        InetAddress address = settings.text(key).isEmpty() ? fallback : ip(settings.text(key));
        if (address == null || address.isAnyLocalAddress()) {
            throw settings.refusal(key, "must be the IP address of one host, since it goes into SDP");
        }
        return address;
    }

    InetSocketAddress socket(String key) {
        Matcher parts = HOST_AND_PORT.matcher(settings.text(key));
        InetAddress address = parts.matches() ? ip(parts.group(1)) : null;
        if (address == null || Integer.parseInt(parts.group(2)) > HIGHEST_PORT) {
            throw settings.refusal(key, "must be an IP address and a port, such as 127.0.0.1:2223 or [::1]:2223");
        }
        return new InetSocketAddress(address, Integer.parseInt(parts.group(2)));
    }

    List<IpSubnetFilterRule> subnets(String key) {
        List<IpSubnetFilterRule> subnets = new ArrayList<>();
        for (String text : settings.list(key)) {
            Matcher parts = SUBNET.matcher(text);
            InetAddress address = parts.matches() ? ip(parts.group(1)) : null;
            int bits = address instanceof Inet6Address ? 128 : 32;
            int prefix = address == null || parts.group(2) == null ? bits : Integer.parseInt(parts.group(2));
            if (address == null || prefix > bits) {
                throw settings.refusal(key, "must list IP addresses or subnets, and has \"" + text + "\"");
            }
            subnets.add(new IpSubnetFilterRule(address, prefix, IpFilterRuleType.ACCEPT));
        }
        return subnets;
    }

    /** Web origins, written as a browser writes them. */
    List<String> origins(String key) {
        List<String> origins = new ArrayList<>();
        for (String text : settings.list(key)) {
            String origin = text.strip()
                    .toLowerCase(Locale.ROOT)
                    .replaceFirst("/$", "")
                    .replaceFirst("^(https:.*):443$|^(http:.*):80$", "$1$2");
            if (ORIGIN.matcher(origin).matches()) {
                origins.add(origin);
            } else if (!origin.isEmpty()) {
                throw settings.refusal(
                        key, "must list origins such as https://crm.example.com, and has \"" + text + "\"");
            }
        }
        return origins;
    }

    /** Null when the setting is empty. */
    @Nullable
    URI secureUrl(String key) {
        String text = settings.text(key).strip();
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
            throw settings.refusal(key, "is not a URL");
        }
        throw settings.refusal(key, "must be an https:// URL, or http:// to loopback");
    }

    private static @Nullable InetAddress ip(String text) {
        return text.equals("localhost")
                ? InetAddress.getLoopbackAddress()
                : NetUtil.createInetAddressFromIpAddressString(text);
    }
}
