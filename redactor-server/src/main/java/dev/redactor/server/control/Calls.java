package dev.redactor.server.control;

import dev.redactor.core.BadInputException;
import dev.redactor.core.Side;
import dev.redactor.media.relay.Relay;
import dev.redactor.media.relay.RelayedCall;
import dev.redactor.media.relay.Transport;
import dev.redactor.media.sdp.Sdp;
import dev.redactor.server.live.Metrics;
import dev.redactor.server.live.Workers;
import dev.redactor.server.webhook.CallLabel;
import java.util.Iterator;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** The node's calls, and the control commands that act on them. Only the control thread touches it. */
public final class Calls {
    private static final Map<String, Object> OK = Map.of("result", "ok");

    private final Relay relay;
    private final Workers workers;
    private final Metrics metrics;
    private final int maxCalls;
    private final String nodeUrl;
    private final Map<String, Dialog> dialogs = new ConcurrentHashMap<>();

    public Calls(Relay relay, Workers workers, Metrics metrics, int maxCalls, String nodeUrl) {
        this.relay = relay;
        this.workers = workers;
        this.metrics = metrics;
        this.maxCalls = maxCalls;
        this.nodeUrl = nodeUrl;
        metrics.watchCalls(this::active);
    }

    public void closeAll() {
        closeIf(dialog -> true);
    }

    void closeExpired() {
        long now = Transport.nowMs();
        closeIf(dialog -> dialog.hasExpired(now));
    }

    Map<String, Object> execute(Request request) {
        return switch (Request.normalised(request.text("command"))) {
            case "ping" -> Map.of("result", "pong");
            case "offer" -> offer(request);
            case "answer" -> describe(known(request), request, false, new Sdp(request.text("sdp")));
            case "delete" -> delete(request);
            case "query" -> Map.of("result", "ok", "totals", known(request).totals());
            default -> throw new BadInputException("Unrecognized command");
        };
    }

    private Map<String, Object> offer(Request request) {
        String callId = request.text("call-id");
        Sdp sdp = new Sdp(request.text("sdp"));
        Dialog dialog = dialogs.get(callId);
        if (dialog == null) {
            dialog = admit(callId, request.text("from-tag"), firstSide(request));
            metrics.offered(dialog != null);
        }
        if (dialog != null) {
            return describe(dialog, request, true, sdp);
        }
        if (request.supports("load-limit")) {
            return Map.of("result", "load limit", "message", "this node is full");
        }
        throw new BadInputException("this node is full");
    }

    private static Side firstSide(Request request) {
        boolean customerOffers = request.hasFlag("customer-offers");
        if (customerOffers == request.hasFlag("customer-answers")) {
            throw new BadInputException(
                    "a call's first offer needs one of the flags customer-offers and customer-answers");
        }
        return customerOffers ? Side.CALLER : Side.AGENT;
    }

    private @Nullable Dialog admit(String callId, String tag, Side side) {
        RelayedCall media = active() < maxCalls && workers.areTicking() ? relay.open() : null;
        if (media == null) {
            return null;
        }
        Dialog dialog = new Dialog(media, workers.admit(media.queues(), new CallLabel(callId, "", nodeUrl)), tag, side);
        dialogs.put(callId, dialog);
        return dialog;
    }

    private static Map<String, Object> describe(Dialog dialog, Request request, boolean isOffer, Sdp sdp) {
        return Map.of("result", "ok", "sdp", dialog.describe(dialog.author(request, isOffer), sdp, request));
    }

    private Map<String, Object> delete(Request request) {
        Dialog dialog = dialogs.get(request.text("call-id"));
        if (dialog == null && !request.hasFlag("fatal")) {
            return Map.of("result", "ok", "warning", "Unknown call-id");
        }
        known(request).delete();
        return OK;
    }

    private Dialog known(Request request) {
        Dialog dialog = dialogs.get(request.text("call-id"));
        if (dialog == null) {
            throw new BadInputException("Unknown call-id");
        }
        return dialog;
    }

    private long active() {
        return dialogs.values().stream().filter(dialog -> !dialog.isDeleted()).count();
    }

    private void closeIf(Predicate<Dialog> isOver) {
        for (Iterator<Dialog> each = dialogs.values().iterator(); each.hasNext(); ) {
            Dialog dialog = each.next();
            if (isOver.test(dialog)) {
                each.remove();
                relay.close(dialog.media);
                dialog.listener.close();
            }
        }
    }
}
