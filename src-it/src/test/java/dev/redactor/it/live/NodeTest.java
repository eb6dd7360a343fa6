package dev.redactor.it.live;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import dev.redactor.it.Line;
import dev.redactor.it.Program;
import dev.redactor.it.Server;
import dev.redactor.media.g711.G711;
import dev.redactor.media.rtp.RtpPacket;
import dev.redactor.media.sdp.Sdp;
import dev.redactor.server.control.ControlMessage;
import dev.redactor.server.demo.Phone;
import java.io.IOException;
import java.net.DatagramPacket;
import java.net.DatagramSocket;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.SocketTimeoutException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** One node's control port, HTTP port and keypad path. */
class NodeTest {
    @TempDir
    static Path folder;

    private static Server server;

    @BeforeAll
    static void start() throws IOException {
        server = Server.start(
                folder,
                "REDACTOR_MASKING_MENU_KEYS=2",
                "REDACTOR_CONTROL_ALLOW=127.0.0.1",
                "REDACTOR_MEDIA_TIMEOUT_S=10");
    }

    @AfterAll
    static void stop() {
        server.close();
    }

    @Test
    void answersPingAndHealthChecks() throws Exception {
        assertThat(server.ask("ping", "")).containsEntry("result", "pong");
        assertThat(server.send(server.request("/healthz")).statusCode()).isEqualTo(200);
        assertThat(server.send(server.request("/other")).statusCode()).isEqualTo(404);
        assertThat(server.metric("redactor_ready")).isOne();
    }

    @Test
    void aKeyedCardReachesTheWebhookAndNoEventReachesTheAgent() throws Exception {
        try (Line line = Line.through(server, "keyed", G711.PCMA)) {
            assertThat(line.press(Line.CARD + "#"))
                    .isNotEmpty()
                    .allMatch(packet -> packet.payloadType() == G711.PCMA.payloadType());
            server.ask("delete", "keyed");
            JsonNode data = server.nextValue();
            assertThat(Stream.of("call_id", "type", "value", "via")
                            .map(field -> data.path(field).asText()))
                    .containsExactly("keyed", "card_number", Line.CARD, "keypad");
            assertThat(server.output()).doesNotContain("4111");
        }
    }

    @Test
    void aMenuKeyIsSentOnAsAnEvent() throws Exception {
        try (Line line = Line.through(server, "menu", G711.PCMU)) {
            line.press("7");
            await().atMost(Program.PATIENCE).until(() -> line.agent().receive().stream()
                    .anyMatch(packet -> packet.payloadType() == 101 && packet.payload()[0] == 7));
        }
    }

    @Test
    void queryCountsPacketsAndDeleteForgetsTheCall() throws Exception {
        try (Line line = Line.through(server, "counted", G711.PCMU)) {
            line.assertOnlyTheCustomerIsMasked();
            assertThat(server.ask("query", "counted").toString()).contains("packets=60", "bytes=10320");
            assertThat(server.ask("delete", "counted")).isEqualTo(Map.of("result", "ok"));
            await().atMost(Program.PATIENCE)
                    .until(() -> server.ask("delete", "counted").containsKey("warning"));
            assertThat(server.control.ask(Map.of("command", "delete", "call-id", "counted", "flags", List.of("fatal"))))
                    .containsEntry("result", "error");
        }
    }

    @Test
    void lostPacketsAreCountedButNotStragglersOrARestart() throws Exception {
        String received = "redactor_rtp_packets_received_total{side=\"agent\"}";
        String expected = "redactor_rtp_packets_expected_total{side=\"agent\"}";
        try (Line line = Line.through(server, "lossy", G711.PCMU)) {
            double receivedBefore = server.metric(received);
            double expectedBefore = server.metric(expected);
            for (int sequence : List.of(65534, 0, 65535, 3, 20_000)) {
                line.agent().send(new RtpPacket(0, false, sequence, 0, 1, new byte[160]));
            }
            await().atMost(Program.PATIENCE).untilAsserted(() -> {
                assertThat(server.metric(received)).isEqualTo(receivedBefore + 5);
                assertThat(server.metric(expected)).isEqualTo(expectedBefore + 7);
            });
        }
    }

    @Test
    void aCallWithNoMediaTimesOutAndFreesItsPorts() throws Exception {
        try (Line line = Line.through(server, "silent", G711.PCMU)) {
            String sdp = (String) server.offer("silent", line.customer().sdp()).get("sdp");
            server.prints("Call silent: ended, since it had no media");
            InetSocketAddress port = new Sdp(sdp).endpoint().address();
            await().ignoreExceptions().untilAsserted(() -> new DatagramSocket(port).close());
            assertThat(server.metric("redactor_calls_timed_out_total")).isPositive();
        }
    }

    @Test
    void aFirstOfferMustSayWhoTheCustomerIs() throws Exception {
        try (Phone phone = new Phone(G711.PCMU)) {
            assertThat(server.control
                            .ask(Map.of("command", "offer", "call-id", "x", "from-tag", "a", "sdp", phone.sdp()))
                            .toString())
                    .contains("result=error", "customer-offers");
        }
    }

    @Test
    void laterFlagsAndCopiedTagsCannotSwapTheRoles() throws Exception {
        try (Line line = Line.through(server, "roles", G711.PCMU)) {
            Map<String, Object> offer = new HashMap<>(Map.of(
                    "command",
                    "offer",
                    "call-id",
                    "roles",
                    "from-tag",
                    "a",
                    "to-tag",
                    "a",
                    "flags",
                    List.of("customer-offers"),
                    "sdp",
                    line.agent().sdp()));
            assertThat(server.control.ask(offer)).containsEntry("result", "error");
            offer.put("from-tag", "b");
            line.customer().connect(server.control.sdpOf(offer));
            offer.putAll(Map.of("command", "answer", "sdp", line.customer().sdp()));
            line.agent().connect(server.control.sdpOf(offer));
            line.assertOnlyTheCustomerIsMasked();
        }
    }

    @Test
    void aRetryGetsTheReplyThatItMissed() throws Exception {
        byte[] query = ControlMessage.of("same-cookie", Map.of("command", "query", "call-id", "retried"))
                .bytes();
        byte[] first = server.control.exchange(query).bytes();
        Line.through(server, "retried", G711.PCMU).close();
        assertThat(server.control.exchange(query).bytes()).isEqualTo(first);
    }

    @Test
    void anUnlistedSourceIsIgnored() throws Exception {
        try (DatagramSocket stranger = new DatagramSocket(0, InetAddress.getByName("127.0.0.9"));
                Line line = Line.through(server, "kept", G711.PCMU)) {
            byte[] delete = ControlMessage.of("c", Map.of("command", "silence media", "call-id", "kept"))
                    .bytes();
            stranger.send(new DatagramPacket(delete, delete.length, server.controlAddress));
            line.assertOnlyTheCustomerIsMasked();
            stranger.setSoTimeout(1);
            assertThatThrownBy(() -> stranger.receive(new DatagramPacket(delete, delete.length)))
                    .isInstanceOf(SocketTimeoutException.class);
            assertThat(server.output()).doesNotContain("audit masked call=kept");
        }
    }

    @Test
    void damagedMessagesAndPacketsLeaveAnotherCallAlone() throws Exception {
        Random random = new Random(1);
        try (Line good = Line.through(server, "good", G711.PCMU);
                Line bad = Line.through(server, "bad", G711.PCMU)) {
            for (int i = 0; i < 300; i++) {
                byte[] offer = ControlMessage.of(
                                "cookie" + i,
                                Map.of(
                                        "command",
                                        "offer",
                                        "call-id",
                                        "bad",
                                        "from-tag",
                                        "a",
                                        "sdp",
                                        bad.customer().sdp()))
                        .bytes();
                offer[random.nextInt(10, offer.length)] = (byte) random.nextInt();
                assertThat(server.control.exchange(offer).fields().toString())
                        .contains("result=")
                        .doesNotContain("unexpected");
                bad.agent()
                        .send(new RtpPacket(
                                random.nextInt(128), true, random.nextInt(), random.nextInt(), i % 3, offer));
            }
            good.assertOnlyTheCustomerIsMasked();
        }
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            textBlock =
                    """
            a+b%2Fc%40host | true  | {"result": "declined"} | 200
            a+b%2Fc%40host | false | {"result": "declined"} | 401
            a+b%2Fc%40host | true  | {"result": "maybe"}    | 400
            a+b%2Fc%40host | true  | {"result               | 400
            another        | true  | {"result": "approved"} | 404
            """)
    void aTransactionNeedsTheKeyAResultAndALiveCall(String id, boolean rightKey, String body, int status)
            throws Exception {
        Line.through(server, "a+b/c@host", G711.PCMU).close();
        long before = server.output()
                .lines()
                .filter(line -> line.endsWith("transaction result=declined call=a+b/c@host"))
                .count();
        assertThat(server.post("/calls/" + id + "/transaction", rightKey ? Server.OPERATOR_KEY : "guess", body)
                        .statusCode())
                .isEqualTo(status);
        assertThat(server.output().lines().filter(line -> line.contains("audit transaction")))
                .hasSize((int) before + (status == 200 ? 1 : 0));
    }
}
