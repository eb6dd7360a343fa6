package dev.redactor.it.sip;

import static org.assertj.core.api.Assertions.assertThat;

import dev.redactor.core.Frames;
import dev.redactor.it.Line;
import dev.redactor.it.Program;
import dev.redactor.it.Server;
import dev.redactor.media.files.Recording;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.ShortBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Real softphones on both sides, so that our SRTP and RTCP meet an implementation that is not ours. */
class BaresipTest {
    @TempDir
    static Path folder;

    private static Server node;

    @BeforeAll
    static void startNode() throws IOException {
        Program.assumeInstalled("kamailio", "baresip");
        node = Server.start(folder);
    }

    @AfterAll
    static void stopNode() {
        Optional.ofNullable(node).ifPresent(Server::close);
    }

    @Test
    void aCustomerCallsInOverTlsWithAesCmToAPlainPbx(@TempDir Path here) throws Exception {
        try (Kamailio kamailio = new Kamailio(here, "RTP/SAVP", "RTP/AVP", node);
                Program agent = phone(here.resolve("agent"), kamailio.pbx, false, "");
                Program customer = phone(
                        here.resolve("customer"),
                        Kamailio.free("127.0.0.1"),
                        true,
                        Kamailio.text(kamailio.tls) + ";transport=tls")) {
            customer.prints("SRTP is Enabled \\(cryptosuite=AES_CM_128_HMAC_SHA1_80");
            assertTheAgentHearsOnlyTheBeep(customer, agent, here);
        }
    }

    @Test
    void anAgentCallsOutWithAesCmToACustomerWithGcm(@TempDir Path here) throws Exception {
        try (Kamailio kamailio = new Kamailio(here, "RTP/SAVP", "RTP/SAVP", node);
                Program customer = phone(here.resolve("customer"), kamailio.trunk, true, "");
                Program agent = phone(here.resolve("agent"), kamailio.pbx, true, Kamailio.text(kamailio.address))) {
            customer.prints("SRTP is Enabled \\(cryptosuite=AEAD_AES_256_GCM");
            agent.prints("SRTP is Enabled \\(cryptosuite=AES_CM_128_HMAC_SHA1_80");
            assertTheAgentHearsOnlyTheBeep(customer, agent, here);
        }
    }

    /** A phone hangs up when its audio file ends, and then sums up the RTCP that it got. */
    private static void assertTheAgentHearsOnlyTheBeep(Program customer, Program agent, Path here) throws Exception {
        for (Program phone : List.of(customer, agent)) {
            phone.prints("EX=BareSip;.*PR=[1-9]\\d\\d;.*");
            assertThat(phone.output()).contains("rtp for 'audio' established").doesNotContain("failed to decrypt");
        }
        try (Stream<Path> files = Files.list(here.resolve("agent"))) {
            byte[] wav = Files.readAllBytes(files.filter(file -> file.toString().endsWith("-dec.wav"))
                    .findFirst()
                    .orElseThrow());
            ShortBuffer heard = ByteBuffer.wrap(wav)
                    .order(ByteOrder.LITTLE_ENDIAN)
                    .asShortBuffer()
                    .position(Frames.SAMPLES);
            int loudest = IntStream.range(heard.position(), heard.limit())
                    .map(heard::get)
                    .max()
                    .orElseThrow();
            assertThat(loudest)
                    .as("the soft beep, and neither the key nor noise")
                    .isBetween(1000, 2000);
        }
    }

    /** Dials {@code target}, or answers if there is none. The customer holds a key down, and the agent is silent. */
    private static Program phone(Path home, InetSocketAddress address, boolean srtp, String target) throws IOException {
        Files.createDirectory(home);
        List<short[]> audio = IntStream.range(0, Frames.ofMs(7000))
                .mapToObj(frame -> home.endsWith("customer") ? Line.keyTone(frame) : new short[Frames.SAMPLES])
                .toList();
        Recording.writeMono(audio, home.resolve("says.wav"));
        Files.writeString(
                home.resolve("accounts"),
                "<sip:other@" + address.getHostString() + ">;regint=0;answermode=auto"
                        + (srtp ? ";mediaenc=srtp-mand\n" : "\n"));
        Files.writeString(
                home.resolve("config"),
                """
                sip_listen %s
                net_interface 127.0.0.1
                audio_source aufile,says.wav
                audio_player aubridge,nowhere
                audio_alert aubridge,alert
                module_path /usr/lib/baresip/modules
                module g711.so
                module aufile.so
                module aubridge.so
                module sndfile.so
                module srtp.so
                module rtcpsummary.so
                module_app account.so
                module_app menu.so
                """
                        .formatted(Kamailio.text(address)));
        List<String> command = new ArrayList<>(List.of("baresip", "-4", "-f", "."));
        if (!target.isEmpty()) {
            command.addAll(List.of("-e", "/dial sip:other@" + target));
        }
        Program phone = new Program(home, Map.of(), command);
        phone.prints("baresip is ready");
        return phone;
    }
}
