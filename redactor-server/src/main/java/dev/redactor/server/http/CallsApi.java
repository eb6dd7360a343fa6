package dev.redactor.server.http;

import static io.netty.handler.codec.http.HttpResponseStatus.BAD_REQUEST;
import static io.netty.handler.codec.http.HttpResponseStatus.NOT_FOUND;
import static io.netty.handler.codec.http.HttpResponseStatus.TOO_MANY_REQUESTS;
import static io.netty.handler.codec.http.HttpResponseStatus.UNAUTHORIZED;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import dev.redactor.core.dialogue.Transaction;
import dev.redactor.core.values.SecretType;
import dev.redactor.server.control.Calls;
import dev.redactor.server.live.LiveCall;
import dev.redactor.server.screen.Audience;
import dev.redactor.server.screen.CallSummary;
import java.net.URLEncoder;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Everything under /calls. The operator's key opens all of it, and a token one call's events and buttons. */
public final class CallsApi {
    private static final String CALL = "/calls/([^/]+)";
    private static final Map<String, Transaction> RESULTS =
            Map.of("approved", Transaction.APPROVED, "declined", Transaction.DECLINED);
    /** Outlasts a long call, since a screen that goes dark in the middle of one is worse. A token dies with its call. */
    private static final Duration USUAL_TOKEN_LIFE = Duration.ofHours(2);

    private static final Duration LONGEST_TOKEN_LIFE = Duration.ofHours(12);

    private record NewToken(String token, String expiresAt, String screenUrl) {}

    private record Access(LiveCall call, Instant expires) {}

    private final Calls calls;
    private final @Nullable OperatorKey key;
    private final List<SecretType> types;
    private final Tokens tokens = new Tokens();

    public CallsApi(Calls calls, @Nullable OperatorKey key, List<SecretType> types) {
        this.calls = calls;
        this.key = key;
        this.types = types;
    }

    public List<Route> routes() {
        return List.of(
                Route.get("/calls", OperatorKey.guard(key, request -> list())),
                Route.post(CALL + "/tokens", OperatorKey.guard(key, this::makeToken)),
                Route.post(CALL + "/transaction", OperatorKey.guard(key, this::report)),
                Route.get(CALL + "/events", this::events),
                Route.post(CALL + "/mask", this::mask),
                Route.post(CALL + "/expect", this::expect));
    }

    private Answer list() {
        List<CallSummary> summaries = calls.all()
                .sorted(Comparator.comparingLong(call -> call.serial))
                .map(call -> CallSummary.of(call.label(), call.started, call.screen))
                .toList();
        return Answer.json(Map.of("calls", summaries));
    }

    private Answer makeToken(Route.Request request) {
        JsonNode asked = request.field("ttl_s");
        long seconds = asked.isMissingNode() ? USUAL_TOKEN_LIFE.toSeconds() : asked.isInt() ? asked.asInt() : 0;
        if (seconds < 1 || seconds > LONGEST_TOKEN_LIFE.toSeconds()) {
            throw new Refusal(BAD_REQUEST, "ttl_s must be a whole number from 1 to " + LONGEST_TOKEN_LIFE.toSeconds());
        }
        LiveCall call = known(request);
        Instant expires = Instant.now().plusSeconds(seconds).truncatedTo(ChronoUnit.MILLIS);
        String token = tokens.sign(request.callId(), new Tokens.Grant(call.serial, expires));
        // A browser sends the fragment nowhere, so the token reaches no access log and no Referer.
        String url = call.label().nodeUrl().replaceFirst("/$", "") + "/screen#call="
                + URLEncoder.encode(request.callId(), UTF_8) + "&token=" + token;
        call.tokenMade(expires);
        return Answer.json(new NewToken(token, expires.toString(), url));
    }

    private Answer report(Route.Request request) {
        Transaction result = RESULTS.get(request.field("result").asText());
        if (result == null) {
            throw new Refusal(BAD_REQUEST, "result must be \"approved\" or \"declined\"");
        }
        known(request).report(result);
        return Answer.ok();
    }

    private Answer events(Route.Request request) {
        Access access = access(request);
        String lastId = request.message().headers().get("last-event-id", "0");
        if (!access.call().screen.audience.join()) {
            throw new Refusal(TOO_MANY_REQUESTS, "this call already has " + Audience.MOST_SCREENS + " screens open");
        }
        // An id that this call never gave starts the screen from the beginning.
        long after = lastId.matches("\\d{1,18}") ? Long.parseLong(lastId) : 0;
        return new Answer.Events(
                access.call().screen, after <= access.call().screen.events.lastId() ? after : 0, access.expires());
    }

    private Answer mask(Route.Request request) {
        LiveCall call = access(request).call();
        JsonNode on = request.field("on");
        if (!on.isBoolean()) {
            throw new Refusal(BAD_REQUEST, "on must be true or false");
        }
        call.maskFromScreen(on.asBoolean());
        return Answer.ok();
    }

    private Answer expect(Route.Request request) {
        LiveCall call = access(request).call();
        String label = request.field("type").asText();
        call.expect(types.stream()
                .filter(type -> type.label().equals(label))
                .findFirst()
                .orElseThrow(() -> new Refusal(
                        BAD_REQUEST,
                        "type must be one of "
                                + types.stream().map(SecretType::label).toList())));
        return Answer.ok();
    }

    /** The token is checked first, so that a stranger cannot tell which calls there are. */
    private Access access(Route.Request request) {
        if (key != null && key.isIn(request.authorization())) {
            return new Access(known(request), Instant.MAX);
        }
        Tokens.Grant grant = tokens.verify(
                        request.callId(), request.authorization().replaceFirst("^Bearer ", ""))
                .orElseThrow(() -> new Refusal(UNAUTHORIZED, "this call's token is needed as a bearer token"));
        if (Instant.now().isAfter(grant.expires())) {
            throw new Refusal(UNAUTHORIZED, "the token has expired");
        }
        LiveCall call = known(request);
        if (call.serial != grant.serial()) {
            throw new Refusal(NOT_FOUND, "the call that this token was made for is over");
        }
        return new Access(call, grant.expires());
    }

    private LiveCall known(Route.Request request) {
        return calls.find(request.callId()).orElseThrow(() -> new Refusal(NOT_FOUND, "this node has no such call"));
    }
}
