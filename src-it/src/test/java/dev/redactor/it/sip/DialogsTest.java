package dev.redactor.it.sip;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.redactor.it.Line;
import dev.redactor.it.Program;
import dev.redactor.it.Server;
import dev.redactor.media.g711.G711;
import dev.redactor.server.demo.Phone;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The shapes that a SIP call can take, through the shipped Kamailio configuration. */
class DialogsTest {
    @TempDir
    static Path folder;

    private static Server node;
    private Kamailio kamailio;
    private SipCall call;
    private SipParty trunk;
    private SipParty pbx;

    @BeforeAll
    static void startNode() throws IOException {
        Program.assumeInstalled("kamailio");
        node = Server.start(folder);
    }

    @AfterAll
    static void stopNode() {
        Optional.ofNullable(node).ifPresent(Server::close);
    }

    /** Each test has its own, so that it meets no retransmission from another. */
    @BeforeEach
    void startProxy() throws Exception {
        kamailio = new Kamailio(folder, "RTP/AVP", "RTP/AVP", node);
        call = new SipCall(kamailio);
        trunk = call.trunk;
        pbx = call.pbx;
    }

    @AfterEach
    void stopProxy() throws IOException {

        kamailio.close();
        call.close();
    }

    @Test
    void theHeaderThatThePbxGetsNamesTheCallInItsWebhooks() throws Exception {
        SipParty.Message invite = call.invite(
                trunk, call.line.customer().sdp(), "X-Redactor-Metadata: order-17", "X-Redactor-Call-ID: forged");
        call.line.press(Line.CARD);
        trunk.request("BYE", "");
        pbx.expect("BYE");
        JsonNode data = node.nextValue();
        assertThat(invite.lines("X-Redactor-Call-ID"))
                .containsExactly("X-Redactor-Call-ID: " + data.path("call_id").asText());
        assertThat(data.path("metadata").asText()).isEqualTo("order-17");
    }

    @Test
    void onAnOutboundCallTheCalledPartyIsTheCustomerWhateverTheMetadataSays() throws Exception {
        call.invite(pbx, call.line.agent().sdp(), "X-Redactor-Metadata: x customer-offers");
        call.line.assertOnlyTheCustomerIsMasked();
        assertThat(pbx.received)
                .anyMatch(message -> message.header("X-Redactor-Call-ID").equals(pbx.callId));
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void aLateOfferKeepsTheRoles(boolean inbound) throws Exception {
        SipParty from = inbound ? trunk : pbx;
        SipParty to = call.other(from);
        from.request("INVITE", "");
        to.reply(to.expect("INVITE"), 200, call.phone(to).sdp());
        call.phone(from).connect(from.expect("200").body());
        from.request("ACK", call.phone(from).sdp());
        call.phone(to).connect(to.expect("ACK").body());
        call.line.assertOnlyTheCustomerIsMasked();
    }

    @Test
    void earlyMediaIsMaskedAndTheForkThatAnswersFirstKeepsTheCall() throws Exception {
        try (Phone ringing = new Phone(G711.PCMU)) {
            trunk.request("INVITE", call.line.customer().sdp());
            SipParty.Message invite = pbx.expect("INVITE");
            ringing.connect(invite.body());
            call.line.agent().connect(invite.body());
            pbx.reply(invite, 183, ringing.sdp());
            String early = trunk.expect("183").body();
            call.line.customer().connect(early);
            new Line(call.line.customer(), ringing).assertOnlyTheCustomerIsMasked();

            for (Phone fork : List.of(call.line.agent(), ringing)) {
                pbx.tag += "-next";
                pbx.reply(invite, 200, fork.sdp());
                assertThat(trunk.expect("200").body()).isEqualTo(early);
            }
            call.line.assertOnlyTheCustomerIsMasked();
        }
    }

    @Test
    void theRolesSurviveHoldResumeAndATransferByThePbx() throws Exception {
        call.connectInbound();
        assertThat(call.invite(pbx, call.line.agent().sdp() + "a=sendonly\r\n").body())
                .contains("a=sendonly");
        call.invite(pbx, call.line.agent().sdp());
        call.line.assertOnlyTheCustomerIsMasked();

        try (Phone colleague = new Phone(G711.PCMU)) {
            call.invite(pbx, colleague.sdp());
            colleague.connect(pbx.received.stream()
                    .filter(message -> message.text().startsWith("INVITE"))
                    .findFirst()
                    .orElseThrow()
                    .body());
            new Line(call.line.customer(), colleague).assertOnlyTheCustomerIsMasked();
        }
        pbx.request("REFER", "", "Refer-To: <sip:survey@example.invalid>");
        trunk.reply(trunk.expect("REFER"), 202, "");
        trunk.request("NOTIFY", "SIP/2.0 200 OK\r\n", "Event: refer", "Content-Type: message/sipfrag");
        assertThat(pbx.expect("NOTIFY").body()).startsWith("SIP/2.0 200");
    }

    @Test
    void aRefusedReInviteLeavesTheCallAsItWas() throws Exception {
        call.connectInbound();
        trunk.request("INVITE", call.line.customer().sdp().replaceFirst("m=audio.*", "m=image 4000 udptl t38"));
        trunk.expect("488");
        trunk.request("INVITE", call.line.customer().sdp().replaceFirst("m=audio \\d+", "m=audio 4000"));
        pbx.reply(pbx.expect("INVITE"), 491, call.line.agent().sdp());
        assertThat(trunk.expect("491").body()).isEmpty();
        call.line.assertOnlyTheCustomerIsMasked();
    }

    @Test
    void digitsInInfoAndKpmlNeverReachThePbx() throws Exception {
        call.connectInbound();
        trunk.request("INFO", "Signal=4\r\nDuration=160\r\n", "Content-Type: application/dtmf-relay");
        trunk.expect("200");
        trunk.request(
                "NOTIFY",
                "<kpml-response digits=\"4111\"/>",
                "Event: kpml",
                "Content-Type: application/kpml-response+xml");
        trunk.expect("489");
        pbx.request("SUBSCRIBE", "", "Event: kpml");
        pbx.expect("489");
        trunk.request("BYE", "Signal=4\r\n", "Content-Type: application/dtmf-relay");
        pbx.expect("BYE");
        assertThat(pbx.received)
                .noneMatch(message ->
                        message.text().contains("Signal=") || message.text().contains("kpml-response"));
    }

    @Test
    void aCallThatCouldGoAroundRedactorIsRefused() throws Exception {
        String sdp = call.line.customer().sdp();
        trunk.request(
                "INVITE",
                "--b\r\nContent-Type: application/sdp\r\n\r\n" + sdp + "\r\n--b--\r\n",
                "Content-Type: multipart/mixed;boundary=b");
        trunk.expect("415");
        trunk.request("INVITE", sdp.replace("RTP/AVP 0", "RTP/AVP 9"));
        trunk.expect("503");
        trunk.request("INVITE", sdp);
        pbx.reply(pbx.expect("INVITE"), 302, "");
        assertThat(trunk.expect("480").header("Contact")).isEmpty();
        try (SipParty stranger = new SipParty(Kamailio.free("127.0.0.9"), kamailio.address)) {
            stranger.request("INVITE", sdp);
            stranger.expect("403");
        }
    }
}
