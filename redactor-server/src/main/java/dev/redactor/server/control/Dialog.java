package dev.redactor.server.control;

import dev.redactor.core.BadInputException;
import dev.redactor.core.Side;
import dev.redactor.media.relay.Negotiation;
import dev.redactor.media.relay.RelayedCall;
import dev.redactor.media.relay.Transport;
import dev.redactor.media.sdp.Sdp;
import dev.redactor.server.live.LiveCall;
import java.time.Duration;
import java.util.HashSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A call as the control protocol knows it. Which party is the customer is settled by its first offer, for good. */
final class Dialog {
    /** Longer than a proxy lets a call ring. */
    private static final long RING_TIMEOUT_MS = 300_000;
    /** rtpengine's limit. */
    private static final long HOLD_TIMEOUT_MS = 3_600_000;
    /** A refused re-INVITE can cause a delete for a call that goes on, so ports stay until the media stops. */
    private static final long AFTER_DELETE_MS = 2000;
    /** By this long after its answer, a call's cost shows in the measured load. */
    private static final long MEASURED_AFTER_MS = 5000;

    final RelayedCall media;
    final LiveCall listener;
    private final Negotiation negotiation;
    private final String firstTag;
    private final Side firstSide;
    private final Set<String> handMasks = new HashSet<>();
    private @Nullable String confirmedTag;
    private long signalledMs = Transport.nowMs();
    private long answeredMs = Long.MAX_VALUE;
    private volatile boolean deleted;

    Dialog(RelayedCall media, LiveCall listener, String firstTag, Side firstSide) {
        this.media = media;
        this.listener = listener;
        this.firstTag = firstTag;
        this.firstSide = firstSide;
        negotiation = new Negotiation(media);
    }

    /** Returns the SDP as the other party must see it. */
    String offer(Request request, Sdp sdp) {
        String rewritten = negotiation.offer(offerer(request), sdp, request.receivedFrom(), request.security());
        signalled(request);
        return rewritten;
    }

    /** Each fork's answer moves the media to it, until one comes with the flag {@code confirmed}. */
    String answer(Request request, Sdp sdp) {
        Side offerer = offerer(request);
        String forkTag = request.text(offerer == firstSide ? "to-tag" : "from-tag");
        boolean binding = confirmedTag == null || confirmedTag.equals(forkTag);
        String rewritten = negotiation.answer(offerer.other(), sdp, request.receivedFrom(), binding);
        if (binding && request.hasFlag("confirmed")) {
            confirmedTag = forkTag;
        }
        signalled(request);
        answeredMs = Math.min(answeredMs, signalledMs);
        return rewritten;
    }

    /** The mask stays on until every command that asked for it has been undone. */
    void maskByHand(String command, boolean on) {
        if (on ? handMasks.add(command) : handMasks.remove(command)) {
            listener.maskByHand(!handMasks.isEmpty());
        }
    }

    void delete() {
        if (!deleted) {
            signalledMs = Transport.nowMs();
            deleted = true;
            listener.hangUp();
        }
    }

    boolean isDeleted() {
        return deleted;
    }

    boolean isMeasured(long nowMs) {
        return answeredMs < nowMs - MEASURED_AFTER_MS;
    }

    boolean hasExpired(long nowMs, Duration mediaTimeout) {
        long limitMs =
                media.isOnHold() ? HOLD_TIMEOUT_MS : media.isAnswered() ? mediaTimeout.toMillis() : RING_TIMEOUT_MS;
        return nowMs - Math.max(signalledMs, media.lastPacketMs()) > (deleted ? AFTER_DELETE_MS : limitMs);
    }

    /** An offer and its answer both have the offerer as from-tag. Forks give the other party several tags. */
    private Side offerer(Request request) {
        boolean fromFirst = request.text("from-tag").equals(firstTag);
        if (fromFirst == request.optional("to-tag").orElse("").equals(firstTag)) {
            throw new BadInputException("exactly one of the tags must be that of the call's first offerer");
        }
        return fromFirst ? firstSide : firstSide.other();
    }

    private void signalled(Request request) {
        signalledMs = Transport.nowMs();
        deleted = false;
        request.optional("metadata").ifPresent(listener::setMetadata);
    }
}
