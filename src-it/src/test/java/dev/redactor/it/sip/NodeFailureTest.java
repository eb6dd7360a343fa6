package dev.redactor.it.sip;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.redactor.it.Program;
import dev.redactor.it.Server;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class NodeFailureTest {
    @TempDir
    Path folder;

    @BeforeAll
    static void needsKamailioAndSipp() {
        Program.assumeInstalled("kamailio", "sipp");
    }

    @Test
    void whenTheNodeIsKilledBeforeThe200OrAReInviteNoSdpPassesAndTheCallEnds() throws Exception {
        try (Server node = Server.start(folder);
                Kamailio first =
                        new Kamailio(Files.createDirectory(folder.resolve("first")), "RTP/AVP", "RTP/AVP", node);
                Kamailio second = new Kamailio(folder, "RTP/AVP", "RTP/AVP", node);
                SipCall ringing = new SipCall(first);
                SipCall talking = new SipCall(second)) {
            talking.connectInbound();
            ringing.trunk.request("INVITE", ringing.line.customer().sdp());
            SipParty.Message invite = ringing.pbx.expect("INVITE");
            node.process.destroyForcibly().waitFor();

            ringing.pbx.reply(invite, 200, ringing.line.agent().sdp());
            assertThat(ringing.trunk.expect("200").body()).isEmpty();
            ringing.trunk.request("ACK", "");
            talking.pbx.request("INVITE", talking.line.agent().sdp());
            talking.pbx.expect("488");
            for (SipParty party : List.of(ringing.trunk, ringing.pbx, talking.trunk, talking.pbx)) {
                party.expect("BYE");
            }
        }
    }

    @Test
    void sippsCallsSpreadOverTwoNodesAndStillCompleteWhenOneIsKilled() throws Exception {
        try (Server first = Server.start(folder);
                Server second = Server.start(folder);
                Kamailio kamailio = new Kamailio(folder, "RTP/AVP", "RTP/AVP", first, second)) {
            String admitted = "redactor_calls_offered_total{outcome=\"admitted\"}";
            placeTwentyCalls(kamailio, kamailio.trunk, kamailio.pbx);
            double onSecond = second.metric(admitted);
            assertThat(onSecond).isBetween(1.0, 19.0).isEqualTo(20 - first.metric(admitted));

            first.process.destroyForcibly().waitFor();
            placeTwentyCalls(kamailio, kamailio.pbx, kamailio.trunk);
            assertThat(second.metric(admitted)).isEqualTo(onSecond + 20);
            await().untilAsserted(() ->
                    assertThat(second.metric("redactor_calls_active")).isZero());
        }
    }

    private void placeTwentyCalls(Kamailio kamailio, InetSocketAddress from, InetSocketAddress to) throws Exception {
        try (Program callee = sipp("answer.xml", to, "");
                Program caller = sipp("call.xml", from, " -r 20 " + Kamailio.text(kamailio.address))) {
            caller.succeeds();
            callee.succeeds();
        }
    }

    private Program sipp(String scenario, InetSocketAddress address, String more) throws IOException {
        Files.write(
                folder.resolve(scenario),
                getClass().getResourceAsStream(scenario).readAllBytes());
        return Program.run(
                folder,
                "sipp -nostdin -m 20 -sf " + scenario + " -ci 127.0.0.1 -i " + address.getHostString() + " -p "
                        + address.getPort() + more);
    }
}
