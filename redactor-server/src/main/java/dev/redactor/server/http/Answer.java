package dev.redactor.server.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.redactor.server.screen.CallScreen;
import io.netty.handler.codec.http.HttpResponseStatus;
import java.time.Instant;
import java.util.Map;

/** What a request gets. */
public sealed interface Answer {
    record Body(HttpResponseStatus status, String type, byte[] bytes, Map<String, String> headers) implements Answer {}

    /** A call's events after {@code lastId}, for a screen that has joined its audience. */
    record Events(CallScreen screen, long lastId, Instant expires) implements Answer {}

    static Body of(String type, byte[] bytes) {
        return new Body(HttpResponseStatus.OK, type, bytes, Map.of());
    }

    static Body line(HttpResponseStatus status, String text) {
        return new Body(
                status,
                "text/plain; charset=utf-8",
                (text + "\n").getBytes(UTF_8),
                status.equals(HttpResponseStatus.UNAUTHORIZED) ? Map.of("www-authenticate", "Bearer") : Map.of());
    }

    static Body ok() {
        return line(HttpResponseStatus.OK, "ok");
    }

    static Body json(Object value) {
        return of("application/json", Json.write(value).getBytes(UTF_8));
    }
}
