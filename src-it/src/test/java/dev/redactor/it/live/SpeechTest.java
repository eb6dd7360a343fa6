package dev.redactor.it.live;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import dev.redactor.core.Frames;
import dev.redactor.it.Server;
import dev.redactor.it.SpokenCall;
import dev.redactor.media.g711.G711;
import dev.redactor.media.rtp.RtpPacket;
import dev.redactor.server.evaluate.Truth;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** The bundled call, played through one node several times at once, at the most verbose log level. */
class SpeechTest {
    @TempDir
    static Path folder;

    private static Server server;
    private static Map<G711, SpokenCall> calls;
    private static SpokenCall impaired;
    private static SpokenCall maskedByHand;
    private static SpokenCall maskedOnScreen;

    @BeforeAll
    static void playTheCalls() throws Exception {
        server = Server.start(folder, "REDACTOR_LOG_LEVEL=TRACE", "JAVA_OPTS=-Djava.io.tmpdir=" + folder);
        calls = Map.of(
                G711.PCMU,
                SpokenCall.demo(server, "PCMU", G711.PCMU),
                G711.PCMA,
                SpokenCall.demo(server, "PCMA", G711.PCMA));
        impaired = SpokenCall.demo(server, "impaired", G711.PCMU);
        maskedByHand = SpokenCall.demo(server, "by-hand", G711.PCMU);
        for (String command : List.of("silence media", "block DTMF", "unblock DTMF")) {
            server.ask(command, "by-hand");
        }
        for (String command : List.of("block media", "unblock media", "unsilence media", "unblock DTMF")) {
            server.ask(command, "PCMU");
        }
        maskedOnScreen = SpokenCall.demo(server, "on-screen", G711.PCMU);
        for (String callId : List.of("on-screen", "by-hand", "PCMA")) {
            server.post("/calls/" + callId + "/mask", Server.OPERATOR_KEY, "{\"on\": true}");
            server.post(
                    "/calls/" + callId + "/mask", Server.OPERATOR_KEY, "{\"on\": " + callId.equals("on-screen") + "}");
        }
        server.ask("block media", "on-screen");
        server.ask("unblock media", "on-screen");
        impaired.impairment = new SpokenCall.Impairment(0.03, 40);
        SpokenCall.play(
                List.of(calls.get(G711.PCMU), calls.get(G711.PCMA), impaired, maskedByHand, maskedOnScreen), 10);
    }

    @AfterAll
    static void stop() {
        server.close();
    }

    @ParameterizedTest
    @EnumSource
    void theAgentHearsTheTalkButNotTheCardWhichGoesToTheWebhook(G711 codec) {
        assertThat(calls.get(codec).wordsHeard()).extracting(Truth.Said::text).contains("pay");
        assertThat(calls.get(codec).leaked()).doesNotContain("card_number");
        assertThat(server.payments.events())
                .extracting(event -> event.path("data"))
                .anySatisfy(data -> {
                    assertThat(data.path("call_id").asText()).isEqualTo(codec.name());
                    assertThat(data.path("value").asText()).isEqualTo("4012000033330026");
                    assertThat(data.path("node_url").asText()).isEqualTo(server.url);
                });
    }

    @ParameterizedTest
    @EnumSource
    void theCustomerHearsTheAgentUntouched(G711 codec) {
        SpokenCall call = calls.get(codec);
        assertThat(call.toCustomer)
                .extracting(packet -> ByteBuffer.wrap(packet.payload()))
                .isEqualTo(call.frames.stream()
                        .map(frame -> ByteBuffer.wrap(codec.encode(frame.agent())))
                        .toList());
    }

    @Test
    void overABadNetworkTheCardStaysMaskedAndTheAgentsStreamUnbroken() {
        assertThat(impaired.leaked()).doesNotContain("card_number");
        RtpPacket first = impaired.toAgent.get(0);
        assertThat(impaired.toAgent).hasSizeGreaterThan(impaired.frames.size());
        for (int i = 0; i < impaired.toAgent.size(); i++) {
            assertThat(impaired.toAgent.get(i))
                    .extracting(RtpPacket::ssrc, RtpPacket::sequence, RtpPacket::timestamp)
                    .containsExactly(first.ssrc(), first.sequence() + i, first.timestamp() + i * Frames.SAMPLES);
        }
    }

    @Test
    void aManualMaskHidesEverythingUntilEachCommandIsUndoneWhateverTheScreenDoes() {
        assertThat(maskedByHand.wordsHeard()).isEmpty();
    }

    @Test
    void theScreensMaskHidesEverythingWhateverTheControlProtocolUndoes() {
        assertThat(maskedOnScreen.wordsHeard()).isEmpty();
    }

    @Test
    void noSecretReachesTheLogTheMetricsOrAFile() throws Exception {
        String digit = "(zero|oh|one|two|three|four|five|six|seven|eight|nine)";
        Pattern secret = Pattern.compile("(?i)40120000|33330026|september|" + digit + "\\W+" + digit);
        assertThat(server.output())
                .contains("audit captured type=card_number")
                .doesNotContainPattern("\\b(0934|0026)\\b|[ =]527\\b");
        assertThat(server.send(server.request("/metrics")).body())
                .contains("type=\"card_number\"")
                .doesNotContainPattern(secret);
        try (Stream<Path> files = Files.walk(folder)) {
            assertThat(files.filter(Files::isRegularFile)
                            .filter(file -> !file.toString().endsWith(".so")))
                    .isNotEmpty()
                    .allSatisfy(file -> assertThat(file).content(ISO_8859_1).doesNotContainPattern(secret));
        }
    }
}
