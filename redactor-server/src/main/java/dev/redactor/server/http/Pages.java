package dev.redactor.server.http;

import static java.util.Objects.requireNonNull;

import io.netty.handler.codec.http.HttpResponseStatus;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Map;

/** The files in the jar's web/ folder. They hold nothing about any call, so they need no key. */
public final class Pages {
    private static final Map<String, String> TYPES = Map.of(
            "html", "text/html; charset=utf-8",
            "css", "text/css; charset=utf-8",
            "js", "text/javascript; charset=utf-8",
            "svg", "image/svg+xml",
            "json", "application/json");
    /** Nothing loads from elsewhere, and Trusted Types leaves a script no way to turn text into markup. */
    private static final String POLICY = "default-src 'self'; img-src 'self' data:; media-src blob:; base-uri 'none';"
            + " form-action 'none'; require-trusted-types-for 'script'; frame-ancestors ";

    private Pages() {}

    /** Only the agent's screen may be framed, by the supervisor's page and from {@code origins}. */
    public static List<Route> routes(List<String> origins) {
        String framers = ("'self' " + String.join(" ", origins)).strip();
        return List.of(
                Route.get("/screen", request -> file("screen.html", framers)),
                Route.get("/supervisor", request -> file("supervisor.html")),
                Route.get("/openapi\\.json", request -> file("openapi.json")),
                Route.get(
                        "/assets/([a-z]+\\.(?:css|js|svg))",
                        request -> file("assets/" + request.path().group(1))));
    }

    public static Answer file(String name) {
        return file(name, "'none'");
    }

    private static Answer file(String name, String framers) {
        try (InputStream content = Pages.class.getResourceAsStream("/web/" + name)) {
            if (content == null) {
                throw new Refusal(HttpResponseStatus.NOT_FOUND, "no such file");
            }
            return new Answer.Body(
                    HttpResponseStatus.OK,
                    requireNonNull(TYPES.get(name.substring(name.lastIndexOf('.') + 1))),
                    content.readAllBytes(),
                    Map.of("content-security-policy", POLICY + framers));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
