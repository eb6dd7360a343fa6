package dev.redactor.server.control;

import dev.redactor.core.BadInputException;
import dev.redactor.core.Side;
import dev.redactor.media.relay.Negotiation;
import dev.redactor.media.sdp.Sdp;
import io.netty.util.NetUtil;
import java.net.InetAddress;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A decoded control message. In keys and flags, case is ignored, and a hyphen, an underscore and a space are one. */
final class Request {
    /** Of any text but the SDP, which has its own limit. */
    private static final int MOST_CHARACTERS = 1024;

    private final Map<String, Object> fields = new HashMap<>();
    private final Set<String> flags = new HashSet<>();

    Request(Map<String, Object> dictionary) {
        dictionary.forEach((key, value) -> fields.put(normalised(key), value));
        list("flags").forEach(flag -> flags.add(normalised(flag)));
        // Newer Kamailio may send its flags and settings unparsed, in one string.
        for (String word : optional("rtpp-flags").orElse("").split(" ", -1)) {
            String[] setting = word.split("=", 2);
            if (setting.length == 2) {
                fields.putIfAbsent(normalised(setting[0]), setting[1]);
            } else if (word.startsWith("RTP/")) {
                fields.putIfAbsent("transport-protocol", word);
            } else {
                flags.add(normalised(word));
            }
        }
        if (optional("metadata").orElse("").length() > MOST_CHARACTERS) {
            throw tooLong("metadata");
        }
    }

    String text(String key) {
        String text = required(key);
        if (text.length() > MOST_CHARACTERS) {
            throw tooLong(key);
        }
        return text;
    }

    Optional<String> optional(String key) {
        return fields.get(key) instanceof String text ? Optional.of(text) : Optional.empty();
    }

    boolean hasFlag(String flag) {
        return flags.contains(flag);
    }

    boolean supports(String feature) {
        return list("supports").stream().map(Request::normalised).anyMatch(feature::equals);
    }

    Sdp sdp() {
        return new Sdp(required("sdp"));
    }

    /** There is no default, since a wrong guess would mask the agent and pass the card. */
    Side offeringSide() {
        boolean customerOffers = hasFlag("customer-offers");
        if (customerOffers == hasFlag("customer-answers")) {
            throw new BadInputException(
                    "a call's first offer needs one of the flags customer-offers and customer-answers");
        }
        return customerOffers ? Side.CALLER : Side.AGENT;
    }

    Negotiation.Security security() {
        return switch (optional("transport-protocol").orElse("")) {
            case "" -> Negotiation.Security.AS_OFFERED;
            case "RTP/AVP" -> Negotiation.Security.PLAIN;
            case "RTP/SAVP" -> Negotiation.Security.SRTP;
            default -> throw new BadInputException("transport-protocol must be RTP/AVP or RTP/SAVP");
        };
    }

    /** Where the SIP message came from, given as an address family and an address. */
    @Nullable
    InetAddress receivedFrom() {
        List<String> source = list("received-from");
        return source.size() == 2 ? NetUtil.createInetAddressFromIpAddressString(source.get(1)) : null;
    }

    static String normalised(String name) {
        return name.replace(' ', '-').replace('_', '-').toLowerCase(Locale.ROOT);
    }

    private String required(String key) {
        return optional(key)
                .filter(text -> !text.isEmpty())
                .orElseThrow(() -> new BadInputException("no " + key + " in the message"));
    }

    private List<String> list(String key) {
        return fields.get(key) instanceof List<?> items
                ? items.stream().map(String::valueOf).toList()
                : List.of();
    }

    private static BadInputException tooLong(String key) {
        return new BadInputException("the " + key + " is longer than " + MOST_CHARACTERS + " characters");
    }
}
