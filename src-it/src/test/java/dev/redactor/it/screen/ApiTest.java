package dev.redactor.it.screen;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import dev.redactor.it.Line;
import dev.redactor.it.Program;
import dev.redactor.it.Server;
import dev.redactor.media.g711.G711;
import dev.redactor.server.screen.Audience;
import java.io.IOException;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The screen's API, as a CRM would use it. */
@Timeout(value = 120, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class ApiTest {
    @TempDir
    static Path folder;

    private static Server server;
    private static JsonNode document;

    @BeforeAll
    static void start() throws Exception {
        server = Server.start(folder, "REDACTOR_LOG_LEVEL=TRACE");
        document = Server.JSON.readTree(
                server.send(server.request("/openapi.json")).body());
    }

    @AfterAll
    static void stop() {
        server.close();
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            textBlock =
                    """
            /calls                  | token |                        | 401
            /calls/mine/tokens      | token | {}                     | 401
            /calls/mine/transaction | token | {"result": "approved"} | 401
            /calls/other/events     | token |                        | 401
            /calls/other/mask       | token | {"on": true}           | 401
            /calls/absent/events    | token |                        | 401
            /calls/mine/events      | later |                        | 401
            /calls/mine/events      | none  |                        | 401
            /calls/mine/mask        | token | {"on": false}          | 200
            /calls/mine/mask        | token | {"on": "no"}           | 400
            /calls/mine/expect      | token | {"type": "cvv"}        | 200
            /calls/mine/expect      | token | {"type": "phone"}      | 400
            /calls/mine/tokens      | key   | {"ttl_s": 43201}       | 400
            /calls/mine/tokens      | key   | {"ttl_s": "60"}        | 400
            /calls/mine/tokens      | key   | 60                     | 400
            /calls/absent/tokens    | key   | {}                     | 404
            /demo/said.wav          | key   |                        | 404
            /assets/absent.js       | none  |                        | 404
            """)
    void aTokenOpensOneCallsEventsAndButtonsAndNothingElse(String path, String bearer, String body, int status)
            throws Exception {
        Line.through(server, "other", G711.PCMU).close();
        String token = tokenForNewCall("mine");
        String credential = Map.of(
                        "token",
                        token,
                        "later",
                        token.replaceFirst("\\.", ".9"),
                        "key",
                        Server.OPERATOR_KEY,
                        "none",
                        "")
                .get(bearer);
        HttpResponse<String> reply =
                body == null ? server.send(server.request(path, credential)) : server.post(path, credential, body);
        assertThat(reply.statusCode()).as(reply.body()).isEqualTo(status);
        assertThat(server.output()).doesNotContain(token, Server.OPERATOR_KEY);
    }

    @Test
    void eventsMatchTheirDocumentCatchUpAndEndWithTheCallAsItsTokenDoes() throws Exception {
        try (Line line = Line.through(server, "keyed", G711.PCMU)) {
            String token = server.token("keyed", "").path("token").asText();
            Iterator<String> stream = events("keyed", token, "").body().iterator();
            line.press(Line.CARD + "#");
            List<String> lines = readUpTo("event: value", stream);
            String valueId = lines.get(lines.size() - 2).substring("id: ".length());
            server.post("/calls/keyed/transaction", Server.OPERATOR_KEY, "{\"result\": \"declined\"}");
            Stream<String> resumed = events("keyed", token, valueId).body();
            for (JsonNode call : calls()) {
                assertMatches("CallSummary", call);
            }
            server.ask("delete", "keyed");
            stream.forEachRemaining(lines::add);

            assertThat(resumed)
                    .contains("data: {\"result\":\"declined\"}")
                    .doesNotContain("event: value", "event: call");
            assertThat(lines).contains("event: span", "event: line").endsWith("event: ended", "data: {}", "");
            assertThat(String.join("\n", lines))
                    .contains("\"last_four\":\"1111\"")
                    .doesNotContain("4111", "11111");
            for (int i = 0; i < lines.size(); i++) {
                if (lines.get(i).startsWith("event: ")) {
                    String name = lines.get(i).substring("event: ".length());
                    assertMatches(
                            name.substring(0, 1).toUpperCase(Locale.ROOT) + name.substring(1),
                            Server.JSON.readTree(lines.get(i + 1).substring("data: ".length())));
                }
            }
            tokenForNewCall("keyed");
            assertThat(events("keyed", token, "").statusCode()).isEqualTo(404);
        }
    }

    @Test
    void everyDocumentedOperationIsServed() throws Exception {
        assertThat(document.path("paths")).isNotEmpty();
        for (Map.Entry<String, JsonNode> path : document.path("paths").properties()) {
            String method = path.getValue().has("get") ? "get" : "post";
            HttpResponse<String> reply =
                    server.send(server.request(path.getKey().replace("{id}", "any"))
                            .method(method.toUpperCase(Locale.ROOT), HttpRequest.BodyPublishers.noBody()));
            assertThat(reply.statusCode())
                    .as(path.getKey())
                    .isEqualTo(path.getValue().path(method).path("security").isEmpty() ? 200 : 401);
        }
    }

    @Test
    void aCallTakesOnlySoManyScreensAndForgetsThoseThatClose() throws Exception {
        String token = tokenForNewCall("crowded");
        List<Stream<String>> streams = new ArrayList<>();
        while (streams.size() < Audience.MOST_SCREENS) {
            streams.add(events("crowded", token, "").body());
        }
        assertThat(events("crowded", token, "").statusCode()).isEqualTo(429);
        streams.forEach(Stream::close);
        await().atMost(Program.PATIENCE).until(() -> server.metric("redactor_screens_open") == 0);
    }

    @Test
    void pagesLoadNothingFromElsewhereAndByDefaultNoOtherSiteMayFrameThem() throws Exception {
        for (String page : List.of("/screen 'self'", "/supervisor 'none'")) {
            List<String> parts = Arrays.asList(page.split(" ", -1));
            Map<String, List<String>> headers =
                    server.send(server.request(parts.get(0))).headers().map();
            assertThat(headers.get("content-security-policy").get(0))
                    .startsWith("default-src 'self';")
                    .endsWith("frame-ancestors " + parts.get(1));
            assertThat(headers).containsEntry("referrer-policy", List.of("no-referrer"));
        }
    }

    private static void assertMatches(String schema, JsonNode value) {
        assertThat(value.properties())
                .extracting(Map.Entry::getKey)
                .as(schema)
                .containsExactlyInAnyOrderElementsOf(
                        document.requiredAt("/components/schemas/" + schema + "/properties")
                                .propertyStream()
                                .map(Map.Entry::getKey)
                                .toList());
    }

    private static JsonNode calls() throws Exception {
        return Server.JSON
                .readTree(server.send(server.request("/calls", Server.OPERATOR_KEY))
                        .body())
                .required("calls");
    }

    private static List<String> readUpTo(String last, Iterator<String> stream) {
        List<String> lines = new ArrayList<>();
        while (!lines.contains(last)) {
            lines.add(stream.next());
        }
        return lines;
    }

    private static String tokenForNewCall(String callId) throws Exception {
        Line.through(server, callId, G711.PCMU).close();
        JsonNode made = server.token(callId, "");
        assertMatches("Token", made);
        return made.path("token").asText();
    }

    private static HttpResponse<Stream<String>> events(String callId, String token, String lastId)
            throws IOException, InterruptedException {
        return Server.HTTP.send(
                server.request("/calls/" + callId + "/events", token)
                        .header("last-event-id", lastId)
                        .build(),
                HttpResponse.BodyHandlers.ofLines());
    }
}
