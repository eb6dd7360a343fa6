package dev.redactor.server.webhook;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.standardwebhooks.Webhook;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import dev.redactor.core.values.Capture;
import dev.redactor.core.values.Secret;
import dev.redactor.core.values.SecretType;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.URI;
import java.net.http.HttpHeaders;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.IntSupplier;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class WebhooksTest {
    private static final Webhook SIGNER = Webhooks.signer("whsec_" + "QUJD".repeat(8));
    private static final CallLabel CALL = new CallLabel("call", "a \"quoted\"\nnöte", "http://127.0.0.1:9464");
    private static final Duration PATIENCE = Duration.ofSeconds(60);

    private record Post(HttpHeaders headers, String body) {
        String id() {
            return headers.firstValue("webhook-id").orElseThrow();
        }
    }

    private final List<Post> posts = new CopyOnWriteArrayList<>();
    private final List<String> outcomes = new CopyOnWriteArrayList<>();
    private volatile IntSupplier status = () -> 204;
    private HttpServer receiver;

    @BeforeEach
    void listen() throws IOException {
        listen(0);
    }

    @AfterEach
    void stop() {
        receiver.stop(0);
    }

    @Test
    void retriesKeepTheirIdAndTheirOrderAndEachIsSigned() throws Exception {
        status = () -> posts.size() <= 2 ? 503 : 200;
        try (Webhooks webhooks = webhooks(PATIENCE)) {
            webhooks.send(CALL, cvv("111"));
            webhooks.send(CALL, cvv("222"));
            await().atMost(PATIENCE).until(() -> outcomes.size() == 2);
        }
        assertThat(outcomes).containsExactly("111 true", "222 true");
        String first = posts.get(0).id();
        assertThat(posts).extracting(post -> post.id().equals(first)).containsExactly(true, true, true, false);
        for (Post post : posts) {
            SIGNER.verify(post.body, post.headers);
        }
        JsonNode data = new ObjectMapper().readTree(posts.get(3).body).path("data");
        assertThat(data.path("value").asText()).isEqualTo("222");
        assertThat(data.path("metadata").asText()).isEqualTo(CALL.metadata());
    }

    /** -Doutage=60 keeps it down for a minute. */
    @Test
    void nothingIsLostWhileTheReceiverIsDown() throws Exception {
        try (Webhooks webhooks = webhooks(Duration.ofMinutes(5))) {
            receiver.stop(0);
            IntStream.range(0, 100).forEach(n -> webhooks.send(new CallLabel("call" + n % 20, "", ""), cvv("" + n)));
            Thread.sleep(1000L * Integer.getInteger("outage", 1));
            listen(receiver.getAddress().getPort());
            await().atMost(PATIENCE).until(() -> outcomes.size() == 100);
        }
        assertThat(outcomes).allMatch(outcome -> outcome.endsWith("true"));
        assertThat(posts.stream().map(Post::id).distinct()).hasSize(100);
    }

    @Test
    void aValueIsReportedLostAtItsDeadlineAndARedirectIsNotFollowed() {
        status = () -> 307;
        try (Webhooks webhooks = webhooks(Duration.ofMillis(300))) {
            webhooks.send(CALL, cvv("111"));
            await().atMost(PATIENCE).until(() -> !outcomes.isEmpty());
            assertThat(webhooks.pending()).isZero();
        }
        assertThat(outcomes).containsExactly("111 false");
    }

    @Test
    void aValuePastTheQueuesBoundIsReportedLostAtOnce() {
        status = () -> 503;
        Webhooks webhooks = webhooks(PATIENCE);
        IntStream.rangeClosed(0, Webhooks.MOST_PENDING).forEach(n -> webhooks.send(CALL, cvv("" + n)));
        assertThat(outcomes).containsExactly(Webhooks.MOST_PENDING + " false");
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "hunter2", "whsec_", "whsec_hunter2!"})
    void aBadKeyIsRefusedWithoutBeingShown(String key) {
        assertThatThrownBy(() -> Webhooks.signer(key))
                .hasMessageContaining(Webhooks.KEY_VARIABLE)
                .hasMessageNotContaining("hunter2");
    }

    private void listen(int port) throws IOException {
        receiver = HttpServer.create(new InetSocketAddress("127.0.0.78", port), 0);
        receiver.createContext("/", this::receive);
        receiver.start();
    }

    private void receive(HttpExchange exchange) throws IOException {
        try (exchange) {
            posts.add(new Post(
                    HttpHeaders.of(exchange.getRequestHeaders(), (name, value) -> true),
                    new String(exchange.getRequestBody().readAllBytes(), UTF_8)));
            exchange.getResponseHeaders().add("location", "/elsewhere");
            exchange.sendResponseHeaders(exchange.getRequestURI().getPath().equals("/") ? status.getAsInt() : 200, -1);
        }
    }

    private Webhooks webhooks(Duration deadline) {
        URI url = URI.create("http://127.0.0.78:" + receiver.getAddress().getPort() + "/");
        return new Webhooks(
                url,
                SIGNER,
                deadline,
                (call, capture, delivered) -> outcomes.add(capture.value().reveal() + " " + delivered));
    }

    private static Capture cvv(String digits) {
        return new Capture(SecretType.CVV, new Secret(digits), true, 1, Capture.Via.KEYPAD);
    }
}
