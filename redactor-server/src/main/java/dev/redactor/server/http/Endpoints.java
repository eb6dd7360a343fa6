package dev.redactor.server.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.redactor.server.control.Calls;
import dev.redactor.server.live.Metrics;
import io.netty.handler.codec.http.FullHttpRequest;
import io.netty.handler.codec.http.HttpMethod;
import io.netty.handler.codec.http.HttpResponseStatus;
import io.netty.handler.codec.http.QueryStringDecoder;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;

/** Finds what answers a request. */
public final class Endpoints {
    private static final String PROMETHEUS_TEXT = "text/plain; version=0.0.4; charset=utf-8";

    private final List<Route> routes = new ArrayList<>();

    public Endpoints(Calls calls, Metrics metrics, List<List<Route>> others) {
        routes.add(Route.get(
                "/healthz",
                request -> calls.areTaken()
                        ? Answer.ok()
                        : Answer.line(HttpResponseStatus.SERVICE_UNAVAILABLE, "not taking calls")));
        routes.add(Route.get(
                "/metrics",
                request -> Answer.of(PROMETHEUS_TEXT, metrics.scrape().getBytes(UTF_8))));
        others.forEach(routes::addAll);
    }

    Answer answer(FullHttpRequest request) {
        String path = new QueryStringDecoder(request.uri()).rawPath();
        HttpMethod method = request.method().equals(HttpMethod.HEAD) ? HttpMethod.GET : request.method();
        for (Route route : routes) {
            Matcher matcher = route.path().matcher(path);
            if (route.method().equals(method) && matcher.matches()) {
                try {
                    return route.handler().apply(new Route.Request(request, matcher));
                } catch (Refusal refusal) {
                    return refusal.answer;
                }
            }
        }
        return Answer.line(
                HttpResponseStatus.NOT_FOUND, "try /supervisor, /healthz or /metrics; /openapi.json lists the rest");
    }
}
