package dev.redactor.media.relay;

import static dev.redactor.media.relay.Wire.AGENT;
import static dev.redactor.media.relay.Wire.CALLER;
import static dev.redactor.media.relay.Wire.PLAIN;
import static dev.redactor.media.relay.Wire.audio;
import static org.assertj.core.api.Assertions.assertThat;

import dev.redactor.core.CallerFrame;
import dev.redactor.core.Frames;
import dev.redactor.core.Side;
import dev.redactor.media.dtmf.Keypad;
import dev.redactor.media.g711.G711;
import dev.redactor.media.rtp.Rtcp;
import dev.redactor.media.rtp.RtpPacket;
import java.net.InetSocketAddress;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class StreamsTest {
    private final Wire wire = new Wire();

    @BeforeEach
    void connect() {
        wire.connect(PLAIN, PLAIN);
    }

    @Test
    void withNoWorkerTheAgentGetsQuietAndThenTheBeepButNeverTheCaller() {
        for (int n = 0; n < 150; n++) {
            wire.receive(Side.CALLER, CALLER, audio(1, n).bytes());
            wire.tick(1);
        }
        List<RtpPacket> heard = wire.packetsTo(AGENT);
        assertThat(wire.call.queues.caller).hasSize(150);
        assertThat(heard.stream()
                        .map(packet -> ByteBuffer.wrap(packet.payload()))
                        .distinct())
                .hasSize(2);
        assertThat(G711.PCMU.decode(heard.get(0).payload())).containsOnly(0);
    }

    @Test
    void theAgentsStreamRunsOnThroughAHold() {
        wire.tick(1);
        wire.connect(PLAIN, PLAIN + "\na=inactive");
        wire.tick(50);
        assertThat(wire.call.isOnHold()).isTrue();
        wire.connect(PLAIN, PLAIN);
        wire.tick(1);
        RtpPacket first = wire.packetsTo(AGENT).get(0);
        assertThat(wire.packetsTo(AGENT).get(1))
                .extracting(RtpPacket::ssrc, RtpPacket::sequence, RtpPacket::timestamp, RtpPacket::marker)
                .containsExactly(first.ssrc(), first.sequence() + 1, first.timestamp() + 51 * Frames.SAMPLES, true);
    }

    @Test
    void theCallerGetsOneStreamThoughTheAgentsRestarts() {
        List<RtpPacket> said =
                List.of(audio(1, 9000), audio(1, 9002), audio(1, 9001), audio(1, 5), audio(2, 65535), audio(2, 65536));
        said.forEach(packet -> wire.receive(Side.AGENT, AGENT, packet.bytes()));
        List<RtpPacket> heard = wire.packetsTo(CALLER);
        RtpPacket first = heard.get(0);
        assertThat(heard)
                .extracting(RtpPacket::payload)
                .containsExactlyElementsOf(said.stream().map(RtpPacket::payload).toList());
        assertThat(heard).extracting(RtpPacket::ssrc).containsOnly(first.ssrc());
        assertThat(heard)
                .extracting(packet -> packet.sequence() - first.sequence())
                .containsExactly(0, 2, 1, 3, 4, 5);
        assertThat(heard)
                .extracting(packet -> (packet.timestamp() - first.timestamp()) / Frames.SAMPLES)
                .containsExactly(0, 2, 1, 3, 4, 5);
    }

    @ParameterizedTest
    @ValueSource(ints = {9, 18, 96})
    void aCodecOrAnEventTypeThatWasNeverNegotiatedGoesNowhere(int payloadType) {
        byte[] packet = new RtpPacket(payloadType, true, 1, 0, 1, new byte[] {4, 10, 0, 80}).bytes();
        wire.receive(Side.CALLER, CALLER, packet);
        wire.receive(Side.AGENT, AGENT, packet);
        wire.tick(10);
        assertThat(wire.packetsTo(CALLER)).isEmpty();
        assertThat(wire.packetsTo(AGENT)).extracting(RtpPacket::payloadType).containsOnly(0);
        assertThat(wire.call.queues.caller).isNotEmpty().noneMatch(CallerFrame::keyDown);
    }

    @Test
    void anEventTypeRenumberedInTheAnswerIsUnderstoodAndMenuKeysGoOutUnderIt() {
        wire.connect(PLAIN, PLAIN.replace("101", "96"));
        wire.receive(Side.CALLER, CALLER, new RtpPacket(96, true, 1, 0, 1, new byte[] {4, 10, 0, 80}).bytes());
        wire.call.queues.menuKeys.addAll(List.of('#', '#', '2'));
        wire.tick(40);
        assertThat(wire.call.queues.caller.element().pressed()).isEqualTo('4');

        Keypad menu = new Keypad();
        StringBuilder keys = new StringBuilder();
        for (RtpPacket packet : wire.packetsTo(AGENT)) {
            if (packet.payloadType() == 96) {
                menu.event(packet);
            }
            keys.append(menu.mark(new short[Frames.SAMPLES], 0).pressed());
        }
        assertThat(keys.toString().replace("\0", "")).isEqualTo("##2");
    }

    @Test
    void theCodecFollowsTheLatestAnswer() {
        wire.tick(1);
        wire.answer(Side.AGENT, AGENT, "RTP/AVP 8");
        wire.tick(1);
        assertThat(wire.packetsTo(AGENT)).extracting(RtpPacket::payloadType).containsExactly(0, 8);
    }

    @Test
    void aReportDescribesTheStreamThatWeSentAndTheLossInTheOneWeGot() {
        IntStream.of(10, 11, 13)
                .forEach(n -> wire.receive(Side.AGENT, AGENT, audio(77, n).bytes()));
        wire.tick(250);
        RtpPacket last = wire.packetsTo(AGENT).get(249);
        byte[] report = wire.datagramsTo(new InetSocketAddress(AGENT.getAddress(), 6001), true)
                .get(0);
        ByteBuffer words = ByteBuffer.wrap(report);
        assertThat(IntStream.of(0, 1, 4, 5, 6, 7, 8, 9, 13, 14).map(word -> words.getInt(4 * word)))
                .containsExactly(
                        0x81C8000C,
                        last.ssrc(),
                        last.timestamp(),
                        250,
                        250 * 160,
                        77,
                        (64 << 24) | 1,
                        13,
                        0x81CA000B,
                        last.ssrc());
        assertThat(report).hasSize(4 * (13 + 12));
    }

    @Test
    void reportsShareTheRtpPortOnlyWithAPartyThatAgreedToIt() {
        wire.offer(Side.CALLER, CALLER, PLAIN + "\na=rtcp-mux");
        assertThat(wire.answer(Side.AGENT, AGENT, PLAIN).rtcpMux()).isTrue();
        wire.tick(250);
        assertThat(wire.sent)
                .filteredOn(sent -> Rtcp.isRtcp(sent.bytes()))
                .extracting(sent -> sent.to().getPort() + " " + sent.fromRtcpPort())
                .containsExactly("4000 false", "6001 true");
    }
}
