package dev.redactor.media.relay;

import static dev.redactor.media.relay.Wire.AGENT;
import static dev.redactor.media.relay.Wire.CALLER;
import static dev.redactor.media.relay.Wire.PLAIN;
import static dev.redactor.media.relay.Wire.audio;
import static org.assertj.core.api.Assertions.assertThat;

import dev.redactor.core.Side;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.HexFormat;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class AddressesTest {
    private static final InetSocketAddress OTHER_PORT = new InetSocketAddress(AGENT.getAddress(), 7000);
    private static final InetSocketAddress OTHER_HOST = new InetSocketAddress("203.0.113.66", 6000);

    private final Wire wire = new Wire();

    @BeforeEach
    void connect() {
        wire.connect(PLAIN, PLAIN);
    }

    @Test
    void aSecondSourceNeitherGetsNorInjectsMedia() {
        assertThat(isHeardFrom(OTHER_HOST)).isFalse();
        assertThat(isHeardFrom(AGENT)).isTrue();
        assertThat(isHeardFrom(OTHER_PORT)).isFalse();
        assertThat(destination()).isEqualTo(AGENT);
    }

    @Test
    void aPhoneBehindNatIsAnsweredWhereItSendsFromUntilTheSignalledAddressSpeaks() {
        wire.negotiation.answer(Side.AGENT, Wire.sdp(OTHER_PORT, PLAIN), OTHER_HOST.getAddress(), true);
        assertThat(isHeardFrom(OTHER_HOST)).isTrue();
        assertThat(destination()).isEqualTo(OTHER_HOST);
        assertThat(isHeardFrom(OTHER_PORT)).isTrue();
        assertThat(isHeardFrom(OTHER_HOST)).isFalse();
    }

    @Test
    void rtcpOnTheRtpPortDoesNotMoveTheLatch() {
        wire.receive(Side.AGENT, OTHER_PORT, HexFormat.of().parseHex("81c9000700000001" + "00".repeat(24)));
        assertThat(wire.call.rtcp.totals()).containsEntry("packets", 1L);
        assertThat(destination()).isEqualTo(AGENT);
        assertThat(wire.packetsTo(CALLER)).isEmpty();
    }

    @Test
    void aReInviteMovesThePartyOnceAnsweredWhileOurPortsStay() {
        isHeardFrom(AGENT);
        assertThat(wire.offer(Side.AGENT, OTHER_HOST, PLAIN).address().getPort())
                .isEqualTo(20000);
        assertThat(destination()).isEqualTo(AGENT);
        assertThat(wire.answer(Side.CALLER, CALLER, PLAIN).address().getPort()).isEqualTo(20002);
        assertThat(destination()).isEqualTo(OTHER_HOST);
        assertThat(isHeardFrom(AGENT)).isFalse();
    }

    @Test
    void musicOnHoldIsHeardThoughTheAddressIsZero() {
        wire.offer(Side.AGENT, new InetSocketAddress("0.0.0.0", 6000), PLAIN);
        wire.answer(Side.CALLER, CALLER, PLAIN);
        assertThat(isHeardFrom(AGENT)).isTrue();
        wire.tick(300);
        assertThat(wire.sent).allMatch(sent -> sent.to().getAddress().equals(CALLER.getAddress()));
    }

    @Test
    void callsGetPortsUntilTheyRunOutAndGiveThemBack() {
        InetAddress loopback = new InetSocketAddress("127.0.0.77", 0).getAddress();
        Relay.Interface behindNat = new Relay.Interface(loopback, OTHER_HOST.getAddress());
        try (Relay relay = new Relay(new Relay.Network(behindNat, behindNat, 9000, 9005), 1)) {
            RelayedCall call = relay.open();
            assertThat(new Negotiation(call)
                            .offer(Side.CALLER, Wire.sdp(CALLER, PLAIN), null, Negotiation.Security.PLAIN))
                    .contains("c=IN IP4 203.0.113.66", "m=audio 9002 ");
            assertThat(relay.open()).isNull();
            relay.close(call);
            assertThat(relay.open()).isNotNull();
        }
    }

    private boolean isHeardFrom(InetSocketAddress source) {
        return wire.receive(Side.AGENT, source, audio(1, 1).bytes());
    }

    private InetSocketAddress destination() {
        wire.tick(1);
        return wire.sent.get(wire.sent.size() - 1).to();
    }
}
