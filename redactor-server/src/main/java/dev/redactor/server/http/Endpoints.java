package dev.redactor.server.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JacksonException;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.redactor.core.dialogue.Transaction;
import dev.redactor.server.control.Calls;
import dev.redactor.server.live.LiveCall;
import dev.redactor.server.live.Metrics;
import io.netty.handler.codec.http.FullHttpRequest;
import io.netty.handler.codec.http.HttpHeaderNames;
import io.netty.handler.codec.http.HttpMethod;
import io.netty.handler.codec.http.HttpResponseStatus;
import io.netty.handler.codec.http.QueryStringDecoder;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** What each path answers. */
public final class Endpoints {
    private static final Pattern TRANSACTION = Pattern.compile("/calls/([^/]+)/transaction");
    private static final Map<String, Transaction> RESULTS =
            Map.of("approved", Transaction.APPROVED, "declined", Transaction.DECLINED);
    private static final ObjectMapper JSON = new ObjectMapper();

    record Answer(HttpResponseStatus status, String text) {}

    private final Calls calls;
    private final Metrics metrics;
    private final @Nullable OperatorKey key;

    public Endpoints(Calls calls, Metrics metrics, @Nullable OperatorKey key) {
        this.calls = calls;
        this.metrics = metrics;
        this.key = key;
    }

    Answer answer(FullHttpRequest request) {
        String path = new QueryStringDecoder(request.uri()).rawPath();
        Matcher transaction = TRANSACTION.matcher(path);
        if (request.method().equals(HttpMethod.POST) && transaction.matches()) {
            return report(request, transaction.group(1));
        }
        boolean reads =
                request.method().equals(HttpMethod.GET) || request.method().equals(HttpMethod.HEAD);
        if (reads && path.equals("/healthz")) {
            return calls.areTaken()
                    ? new Answer(HttpResponseStatus.OK, "ok\n")
                    : new Answer(HttpResponseStatus.SERVICE_UNAVAILABLE, "not taking calls\n");
        }
        return reads && path.equals("/metrics")
                ? new Answer(HttpResponseStatus.OK, metrics.scrape())
                : new Answer(
                        HttpResponseStatus.NOT_FOUND,
                        "try GET /healthz, GET /metrics or POST /calls/{id}/transaction\n");
    }

    private Answer report(FullHttpRequest request, String encodedCallId) {
        if (key == null || !key.isIn(request.headers().get(HttpHeaderNames.AUTHORIZATION, ""))) {
            return new Answer(
                    HttpResponseStatus.UNAUTHORIZED,
                    "the node's " + OperatorKey.VARIABLE + " is needed as a bearer token\n");
        }
        try {
            // In a path a plus is itself, and Call-IDs have them.
            Optional<LiveCall> call = calls.find(QueryStringDecoder.decodeComponent(encodedCallId.replace("+", "%2B")));
            Transaction result = RESULTS.get(JSON.readTree(request.content().toString(UTF_8))
                    .path("result")
                    .asText());
            if (result == null) {
                return new Answer(HttpResponseStatus.BAD_REQUEST, "result must be \"approved\" or \"declined\"\n");
            }
            call.ifPresent(live -> live.report(result));
            return call.isPresent()
                    ? new Answer(HttpResponseStatus.OK, "ok\n")
                    : new Answer(HttpResponseStatus.NOT_FOUND, "this node has no such call\n");
        } catch (JacksonException | IllegalArgumentException e) {
            return new Answer(HttpResponseStatus.BAD_REQUEST, "the id must be percent-encoded, and the body JSON\n");
        }
    }
}
