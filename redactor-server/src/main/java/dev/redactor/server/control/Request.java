package dev.redactor.server.control;

import dev.redactor.core.BadInputException;
import io.netty.util.NetUtil;
import java.net.InetAddress;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A decoded control message. In keys and flags, a hyphen, an underscore and a space all mean the same. */
final class Request {
    private final Map<String, Object> fields = new HashMap<>();

    Request(Map<String, Object> dictionary) {
        dictionary.forEach((key, value) -> fields.put(normalised(key), value));
    }

    String text(String key) {
        return optional(key)
                .filter(text -> !text.isEmpty())
                .orElseThrow(() -> new BadInputException("no " + key + " in the message"));
    }

    Optional<String> optional(String key) {
        return fields.get(key) instanceof String text ? Optional.of(text) : Optional.empty();
    }

    /** Newer Kamailio may send its flags unparsed, in one string. */
    boolean hasFlag(String flag) {
        List<String> unparsed = List.of(optional("rtpp-flags").orElse("").split(" ", -1));
        return Stream.concat(list("flags").stream(), unparsed.stream())
                .map(Request::normalised)
                .anyMatch(flag::equals);
    }

    boolean supports(String feature) {
        return list("supports").stream().map(Request::normalised).anyMatch(feature::equals);
    }

    /** Where the SIP message came from, given as an address family and an address. */
    @Nullable
    InetAddress receivedFrom() {
        List<String> source = list("received-from");
        return source.size() == 2 ? NetUtil.createInetAddressFromIpAddressString(source.get(1)) : null;
    }

    static String normalised(String name) {
        return name.replace(' ', '-').replace('_', '-');
    }

    private List<String> list(String key) {
        return fields.get(key) instanceof List<?> items
                ? items.stream().map(String::valueOf).toList()
                : List.of();
    }
}
