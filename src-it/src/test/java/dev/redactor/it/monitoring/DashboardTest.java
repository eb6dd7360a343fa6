package dev.redactor.it.monitoring;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import dev.redactor.it.Line;
import dev.redactor.it.Program;
import dev.redactor.it.Server;
import dev.redactor.it.SpokenCall;
import dev.redactor.media.g711.G711;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.URI;
import java.net.URLEncoder;
import java.net.http.HttpRequest;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The Grafana dashboard's queries, put to Debian's Prometheus while it scrapes a node. */
class DashboardTest {
    @TempDir
    Path folder;

    @Test
    void everyQueryReturnsANumberOnceTheNodeHasCarriedCalls() throws Exception {
        Program.assumeInstalled("prometheus");
        List<String> queries = Server.JSON
                .readTree(Program.HOME
                        .resolve("config/grafana/dashboards/redactor.json")
                        .toFile())
                .findValuesAsText("expr");
        String address = freeAddress();
        String target = freeAddress();
        try (Program prometheus = prometheus(target, address);
                Server server = Server.start(folder, "REDACTOR_HTTP_LISTEN=" + target)) {
            prometheus.prints("Server is ready");
            await().atMost(Program.PATIENCE)
                    .until(() -> !ask(server, address, "redactor_ready").isEmpty());
            SpokenCall spoken = SpokenCall.demo(server, "spoken", G711.PCMU).between(1900, 4100);
            try (Line keyed = Line.through(server, "keyed", G711.PCMU)) {
                keyed.press(Line.CARD + "#");
            }
            SpokenCall.play(List.of(spoken), 0);
            server.nextValue();

            assertThat(queries).isNotEmpty();
            await().atMost(Program.PATIENCE)
                    .untilAsserted(() -> assertThat(queries).allSatisfy(query -> assertThat(ask(server, address, query))
                            .as(query)
                            .isNotEmpty()
                            .allMatch(Double::isFinite)));
        }
    }

    private static String freeAddress() throws Exception {
        try (ServerSocket free = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            return "127.0.0.1:" + free.getLocalPort();
        }
    }

    /** The shipped configuration, with this node as its target and a quicker pace. */
    private Program prometheus(String target, String address) throws Exception {
        Path shipped = Program.HOME.resolve("config/prometheus");
        Files.copy(shipped.resolve("alerts.yml"), folder.resolve("alerts.yml"));
        Files.writeString(
                folder.resolve("prometheus.yml"),
                Files.readString(shipped.resolve("prometheus.yml"))
                        .replace("15s", "500ms")
                        .replaceFirst("targets: .*", "targets: ['" + target + "']"));
        return Program.run(
                folder,
                "prometheus --config.file=prometheus.yml --storage.tsdb.path=data --web.listen-address=" + address);
    }

    /** Fills in the variables as Grafana would. */
    private static List<Double> ask(Server server, String address, String query) throws Exception {
        String filled = query.replace("$node", ".*").replaceAll("\\$__(rate_interval|range)", "5m");
        JsonNode reply = Server.JSON.readTree(server.send(HttpRequest.newBuilder(
                        URI.create("http://" + address + "/api/v1/query?query=" + URLEncoder.encode(filled, UTF_8))))
                .body());
        assertThat(reply.path("status").asText()).as(reply.toString()).isEqualTo("success");
        return reply.at("/data/result")
                .valueStream()
                .map(series -> series.at("/value/1").asDouble(Double.NaN))
                .toList();
    }
}
