package dev.redactor.server.demo;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.standardwebhooks.exceptions.WebhookVerificationException;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import dev.redactor.server.webhook.Webhooks;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.security.SecureRandom;
import java.util.Base64;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;

/** A webhook receiver on loopback that takes only what is rightly signed. */
public final class PaymentSystem implements AutoCloseable {
    private final String key;
    private final HttpServer server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    private final BlockingQueue<JsonNode> events = new LinkedBlockingQueue<>();

    public PaymentSystem() throws IOException {
        byte[] random = new byte[32];
        new SecureRandom().nextBytes(random);
        key = "whsec_" + Base64.getEncoder().encodeToString(random);
        server.createContext("/", this::receive);
        server.start();
    }

    public String key() {
        return key;
    }

    public String url() {
        return "http://127.0.0.1:" + server.getAddress().getPort() + "/";
    }

    public BlockingQueue<JsonNode> events() {
        return events;
    }

    @Override
    public void close() {
        server.stop(0);
    }

    private void receive(HttpExchange exchange) throws IOException {
        try (exchange) {
            String body = new String(exchange.getRequestBody().readAllBytes(), UTF_8);
            exchange.sendResponseHeaders(
                    isSigned(body, exchange) && events.add(new ObjectMapper().readTree(body)) ? 204 : 401, -1);
        }
    }

    private boolean isSigned(String body, HttpExchange exchange) {
        try {
            Webhooks.signer(key)
                    .verify(body, java.net.http.HttpHeaders.of(exchange.getRequestHeaders(), (name, value) -> true));
            return true;
        } catch (WebhookVerificationException e) {
            return false;
        }
    }
}
