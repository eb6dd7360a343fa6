package dev.redactor.it;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.redactor.server.demo.ControlClient;
import dev.redactor.server.demo.PaymentSystem;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.regex.MatchResult;
import java.util.stream.Stream;

/** {@code redactor serve} on free ports of loopback, with a payment system behind it. */
public final class Server extends Program {
    public static final String OPERATOR_KEY = "a-key-that-only-these-tests-use";

    public static final HttpClient HTTP = HttpClient.newHttpClient();
    public static final ObjectMapper JSON = new ObjectMapper();

    public final PaymentSystem payments;
    public final InetSocketAddress controlAddress;
    public final ControlClient control;
    public final String url;

    private Server(Path launcher, Path folder, Map<String, String> environment, PaymentSystem payments)
            throws IOException {
        super(folder, environment, words(launcher, "serve --webhook-url " + payments.url()));
        this.payments = payments;
        MatchResult ready = prints("Taking calls: control on udp (\\S+):(\\d+), HTTP on (\\S+)\n");
        controlAddress = new InetSocketAddress(InetAddress.getByName(ready.group(1)), Integer.parseInt(ready.group(2)));
        control = new ControlClient(controlAddress);
        url = ready.group(3);
    }

    /** Each setting is NAME=VALUE, for the environment. It has no phrase model unless one of them says so. */
    public static Server start(Path folder, String... settings) throws IOException {
        return start(HOME.resolve("redactor"), folder, settings);
    }

    public static Server start(Path launcher, Path folder, String... settings) throws IOException {
        PaymentSystem payments = new PaymentSystem();
        Map<String, String> environment = new HashMap<>(Map.of(
                "REDACTOR_CONTROL_LISTEN", "127.0.0.1:0",
                "REDACTOR_HTTP_LISTEN", "127.0.0.1:0",
                "REDACTOR_MEDIA_PORT_MIN", "10000",
                "REDACTOR_MEDIA_PORT_MAX", "19999",
                "REDACTOR_MODELS_PHRASE", "none",
                "REDACTOR_WEBHOOK_SECRET", payments.key(),
                "REDACTOR_OPERATOR_KEY", OPERATOR_KEY));
        Stream.of(settings).map(setting -> setting.split("=", 2)).forEach(pair -> environment.put(pair[0], pair[1]));
        return new Server(launcher, folder, environment, payments);
    }

    public Map<String, Object> ask(String command, String callId) throws IOException {
        return control.ask(Map.of("command", command, "call-id", callId));
    }

    /** Offers a new call as Kamailio would. */
    public Map<String, Object> offer(String callId, String sdp) throws IOException {
        return control.ask(Map.of(
                "command",
                "offer",
                "call-id",
                callId,
                "from-tag",
                "a",
                "flags",
                List.of("customer-offers"),
                "supports",
                List.of("load limit"),
                "sdp",
                sdp));
    }

    public HttpRequest.Builder request(String path) {
        return HttpRequest.newBuilder(URI.create(url + path));
    }

    public HttpRequest.Builder request(String path, String bearer) {
        return request(path).header("authorization", "Bearer " + bearer);
    }

    public HttpResponse<String> post(String path, String bearer, String body) throws IOException, InterruptedException {
        return send(request(path, bearer).POST(HttpRequest.BodyPublishers.ofString(body)));
    }

    /** The reply to the operator's request for a call's token. */
    public JsonNode token(String callId, String body) throws IOException, InterruptedException {
        return JSON.readTree(
                post("/calls/" + callId + "/tokens", OPERATOR_KEY, body).body());
    }

    public HttpResponse<String> send(HttpRequest.Builder request) throws IOException, InterruptedException {
        return HTTP.send(request.build(), HttpResponse.BodyHandlers.ofString());
    }

    /** The sum of the samples whose lines start with this. */
    public double metric(String start) throws IOException, InterruptedException {
        return send(request("/metrics"))
                .body()
                .lines()
                .filter(line -> line.startsWith(start))
                .mapToDouble(line -> Double.parseDouble(line.substring(line.lastIndexOf(' '))))
                .sum();
    }

    public double residentMb() throws IOException {
        String status = Files.readString(Path.of("/proc/" + process.pid() + "/status"));
        return Long.parseLong(status.replaceFirst("(?s).*VmRSS:\\s*(\\d+) kB.*", "$1")) / 1024.0;
    }

    /** The data of the next webhook, whose signature the Standard Webhooks library has verified. */
    public JsonNode nextValue() throws InterruptedException {
        JsonNode event = payments.events().poll(PATIENCE.toSeconds(), TimeUnit.SECONDS);
        assertThat(event).as("a webhook").isNotNull();
        assertThat(event.path("type").asText()).isEqualTo("value.captured");
        return event.path("data");
    }

    @Override
    public void close() {
        super.close();
        control.close();
        payments.close();
    }
}
