package dev.redactor.server.control;

import dev.redactor.core.BadInputException;
import dev.redactor.core.Side;
import dev.redactor.media.relay.Leg;
import dev.redactor.media.relay.RelayedCall;
import dev.redactor.media.relay.Transport;
import dev.redactor.media.sdp.Sdp;
import dev.redactor.server.live.LiveCall;
import java.util.List;
import java.util.Map;

/** A call as the control protocol knows it. Which party is the customer is settled by its first offer, for good. */
final class Dialog {
    /** rtpengine's limits for a call that is never deleted. */
    private static final long MEDIA_TIMEOUT_MS = 60_000;

    private static final long HOLD_TIMEOUT_MS = 3_600_000;
    /** A refused re-INVITE can cause a delete for a call that goes on, so ports stay until the media stops. */
    private static final long AFTER_DELETE_MS = 2000;

    final RelayedCall media;
    final LiveCall listener;
    private final String firstTag;
    private final Side firstSide;
    private long signalledMs = Transport.nowMs();
    private boolean deleted;

    Dialog(RelayedCall media, LiveCall listener, String firstTag, Side firstSide) {
        this.media = media;
        this.listener = listener;
        this.firstTag = firstTag;
        this.firstSide = firstSide;
    }

    /** The party whose SDP this is. Any tag but the first offerer's is the other party, since forks bring several. */
    Side author(Request request, boolean isOffer) {
        boolean fromFirst = request.text("from-tag").equals(firstTag);
        if (!fromFirst && !request.optional("to-tag").orElse("").equals(firstTag)) {
            throw new BadInputException("neither tag belongs to this call");
        }
        return fromFirst == isOffer ? firstSide : firstSide.other();
    }

    /** Takes one party's description, and returns it as the other party must see it. */
    String describe(Side author, Sdp sdp, Request request) {
        signalledMs = Transport.nowMs();
        deleted = false;
        request.optional("metadata").ifPresent(listener::setMetadata);
        media.leg(author).signal(sdp.endpoint(), request.receivedFrom());
        return sdp.rewritten(media.leg(author.other()).localAddress());
    }

    void delete() {
        signalledMs = Transport.nowMs();
        deleted = true;
        listener.hangUp();
    }

    boolean isDeleted() {
        return deleted;
    }

    boolean hasExpired(long nowMs) {
        long limit = deleted ? AFTER_DELETE_MS : media.isWaiting() ? HOLD_TIMEOUT_MS : MEDIA_TIMEOUT_MS;
        return nowMs - Math.max(signalledMs, media.lastPacketMs()) > limit;
    }

    Map<String, Object> totals() {
        List<Leg> legs = List.of(media.leg(Side.CALLER), media.leg(Side.AGENT));
        return Map.of(
                "RTP",
                Map.of(
                        "packets", legs.stream().mapToLong(Leg::packets).sum(),
                        "bytes", legs.stream().mapToLong(Leg::bytes).sum(),
                        "errors", legs.stream().mapToLong(Leg::errors).sum()),
                "RTCP",
                Map.of("packets", 0, "bytes", 0, "errors", 0));
    }
}
