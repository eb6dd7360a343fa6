package dev.redactor.server.control;

import static java.util.Objects.requireNonNull;

import dev.redactor.core.BadInputException;
import dev.redactor.core.Side;
import dev.redactor.media.relay.Relay;
import dev.redactor.media.relay.RelayedCall;
import dev.redactor.media.relay.Transport;
import dev.redactor.media.sdp.Sdp;
import dev.redactor.server.config.Config;
import dev.redactor.server.live.LiveCall;
import dev.redactor.server.live.Metrics;
import dev.redactor.server.live.Workers;
import dev.redactor.server.webhook.CallLabel;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The node's calls, and the control commands that act on them. Only the control thread changes them. */
public final class Calls {
    private static final Logger LOG = LoggerFactory.getLogger(Calls.class);
    private static final Map<String, Object> OK = Map.of("result", "ok");

    private final Relay relay;
    private final Workers workers;
    private final Metrics metrics;
    private final Config config;
    private final Map<String, Dialog> dialogs = new ConcurrentHashMap<>();
    /** Null while no new calls are taken: before the node is ready, and once it drains. */
    private volatile @Nullable String nodeUrl;

    public Calls(Relay relay, Workers workers, Metrics metrics, Config config) {
        this.relay = relay;
        this.workers = workers;
        this.metrics = metrics;
        this.config = config;
        metrics.watchCalls(() -> active().count(), this::areTaken);
        metrics.watchScreens(
                () -> all().mapToInt(call -> call.screen.audience.size()).sum());
    }

    public void startTaking(String url) {
        nodeUrl = url;
    }

    public void stopTaking() {
        nodeUrl = null;
    }

    public boolean areTaken() {
        return nodeUrl != null && workers.areTicking();
    }

    public boolean areOver() {
        return dialogs.isEmpty();
    }

    public Optional<LiveCall> find(String callId) {
        return Optional.ofNullable(dialogs.get(callId)).map(dialog -> dialog.listener);
    }

    public Stream<LiveCall> all() {
        return dialogs.values().stream().map(dialog -> dialog.listener);
    }

    public void closeAll() {
        List.copyOf(dialogs.keySet()).forEach(this::close);
    }

    void closeExpired(long nowMs) {
        dialogs.forEach((callId, dialog) -> {
            if (dialog.hasExpired(nowMs, config.mediaTimeout())) {
                if (!dialog.isDeleted()) {
                    LOG.warn("Call {}: ended, since it had no media", callId);
                    metrics.timedOut();
                }
                close(callId);
            }
        });
    }

    Map<String, Object> execute(Request request) {
        String command = Request.normalised(request.text("command"));
        return switch (command) {
            case "ping" -> Map.of("result", "pong");
            case "offer" -> offer(request, request.sdp());
            case "answer" -> described(known(request).answer(request, request.sdp()));
            case "delete" -> delete(request);
            case "query" -> totals(known(request).media);
            case "silence-media", "block-media", "block-dtmf" -> maskByHand(request, command, true);
            case "unsilence-media", "unblock-media", "unblock-dtmf" ->
                maskByHand(request, command.substring("un".length()), false);
            default -> throw new BadInputException("Unrecognized command");
        };
    }

    private Map<String, Object> offer(Request request, Sdp sdp) {
        String callId = request.text("call-id");
        if (dialogs.containsKey(callId)) {
            return described(known(request).offer(request, sdp));
        }
        boolean admitted = admit(callId, request.text("from-tag"), request.offeringSide());
        metrics.offered(admitted);
        if (!admitted) {
            String reason = "this node is full, or is not taking calls";
            return request.supports("load-limit") ? Map.of("result", "load limit", "message", reason) : error(reason);
        }
        try {
            return described(known(request).offer(request, sdp));
        } catch (BadInputException refusal) {
            close(callId);
            throw refusal;
        }
    }

    private boolean admit(String callId, String tag, Side side) {
        String url = nodeUrl;
        if (url == null || !hasRoom()) {
            return false;
        }
        RelayedCall media = relay.open();
        if (media != null) {
            Stream.of(Side.values()).forEach(sender -> media.countPackets(sender, metrics.packetCounter(sender)));
            dialogs.put(
                    callId, new Dialog(media, workers.admit(media.queues, new CallLabel(callId, "", url)), tag, side));
        }
        return media != null;
    }

    /** Offers come before media, so a call whose cost does not show yet reserves its share of the node. */
    private boolean hasRoom() {
        long now = Transport.nowMs();
        double reserved = active().filter(dialog -> !dialog.isMeasured(now)).count() / (double) config.maxCalls();
        return active().count() < config.maxCalls() && workers.areTicking() && reserved < workers.headroom();
    }

    private Map<String, Object> delete(Request request) {
        if (!dialogs.containsKey(request.text("call-id")) && !request.hasFlag("fatal")) {
            return Map.of("result", "ok", "warning", "Unknown call-id");
        }
        known(request).delete();
        return OK;
    }

    private Map<String, Object> maskByHand(Request request, String command, boolean on) {
        known(request).maskByHand(command, on);
        return OK;
    }

    private Dialog known(Request request) {
        Dialog dialog = dialogs.get(request.text("call-id"));
        if (dialog == null) {
            throw new BadInputException("Unknown call-id");
        }
        return dialog;
    }

    private Stream<Dialog> active() {
        return dialogs.values().stream().filter(dialog -> !dialog.isDeleted());
    }

    private void close(String callId) {
        Dialog dialog = requireNonNull(dialogs.remove(callId));
        relay.close(dialog.media);
        dialog.listener.close();
    }

    static Map<String, Object> error(String reason) {
        return Map.of("result", "error", "error-reason", reason);
    }

    private static Map<String, Object> described(String sdp) {
        return Map.of("result", "ok", "sdp", sdp);
    }

    private static Map<String, Object> totals(RelayedCall media) {
        return Map.of("result", "ok", "totals", Map.of("RTP", media.rtp.totals(), "RTCP", media.rtcp.totals()));
    }
}
