package dev.redactor.media.relay;

import dev.redactor.core.BadInputException;
import dev.redactor.core.Side;
import dev.redactor.media.sdp.Endpoint;
import dev.redactor.media.sdp.Sdp;
import dev.redactor.media.srtp.Crypto;
import dev.redactor.media.srtp.Suite;
import java.net.Inet6Address;
import java.net.InetAddress;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A call's offers and answers (RFC 3264). Each leg has its own keys and its own choice of rtcp-mux. An offer changes
 * nothing until it is answered, so a refused re-INVITE leaves the call as it was. It belongs to the control thread.
 */
public final class Negotiation {
    /** Whether the party who gets a call's first offer is asked for SRTP. */
    public enum Security {
        AS_OFFERED,
        PLAIN,
        SRTP
    }

    private record Offer(Endpoint endpoint, @Nullable InetAddress sipSource, boolean passedOnSecure) {}

    private record KeyUse(Side side, Suite suite) {}

    private final RelayedCall call;
    private final Map<Side, Offer> offers = new EnumMap<>(Side.class);
    private final Map<KeyUse, Crypto> ourKeys = new HashMap<>();

    public Negotiation(RelayedCall call) {
        this.call = call;
    }

    /** Returns the offer as the other party must see it. */
    public String offer(Side author, Sdp sdp, @Nullable InetAddress sipSource, Security security) {
        Endpoint offered = reachable(author, sdp);
        Side other = author.other();
        Endpoint agreed = call.leg(other).endpoint();
        List<Crypto> keys = List.of();
        if (agreed != null) {
            keys = keysMatching(other, agreed);
        } else if (security == Security.SRTP || (security == Security.AS_OFFERED && offered.crypto() != null)) {
            keys = Arrays.stream(Suite.values())
                    .map(suite -> ourKey(other, suite))
                    .toList();
        }
        offers.put(author, new Offer(offered, sipSource, !keys.isEmpty()));
        return sdp.rewritten(call.leg(other).sockets.advertised(), keys, agreed == null || agreed.rtcpMux());
    }

    /** Returns the answer as the offerer must see it. One that is not {@code binding} leaves the media where it is. */
    public String answer(Side author, Sdp sdp, @Nullable InetAddress sipSource, boolean binding) {
        Endpoint answered = reachable(author, sdp);
        Side offerer = author.other();
        Offer offer = offers.get(offerer);
        if (offer == null) {
            throw new BadInputException("the answer has no offer from the other party");
        }
        if (offer.passedOnSecure() != (answered.crypto() != null)) {
            throw new BadInputException("the answer and its offer disagree on whether to use SRTP");
        }
        if (binding) {
            agree(author, answered, sipSource);
            agree(offerer, offer.endpoint(), offer.sipSource());
        }
        return sdp.rewritten(
                call.leg(offerer).sockets.advertised(),
                keysMatching(offerer, offer.endpoint()),
                offer.endpoint().rtcpMux());
    }

    private void agree(Side side, Endpoint endpoint, @Nullable InetAddress sipSource) {
        call.leg(side)
                .agree(
                        endpoint,
                        sipSource,
                        keysMatching(side, endpoint).stream().findAny().orElse(null));
    }

    /** Our key under the party's tag and suite, or none if it does not use SRTP. */
    private List<Crypto> keysMatching(Side side, Endpoint party) {
        Crypto theirs = party.crypto();
        return theirs == null
                ? List.of()
                : List.of(new Crypto(
                        theirs.tag(),
                        theirs.suite(),
                        ourKey(side, theirs.suite()).key()));
    }

    private Crypto ourKey(Side side, Suite suite) {
        return ourKeys.computeIfAbsent(new KeyUse(side, suite), unused -> Crypto.random(suite));
    }

    private Endpoint reachable(Side author, Sdp sdp) {
        Endpoint endpoint = sdp.endpoint();
        InetAddress ours = call.leg(author).sockets.advertised().getAddress();
        if (endpoint.hasAddress()
                && (ours instanceof Inet6Address) != (endpoint.address().getAddress() instanceof Inet6Address)) {
            throw new BadInputException("the SDP's IP version is not that of the media address on its side");
        }
        return endpoint;
    }
}
