package dev.redactor.media.relay;

import static dev.redactor.media.relay.Wire.AGENT;
import static dev.redactor.media.relay.Wire.CALLER;
import static dev.redactor.media.relay.Wire.PLAIN;
import static dev.redactor.media.relay.Wire.audio;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.redactor.core.Side;
import dev.redactor.media.g711.G711;
import dev.redactor.media.rtp.RtpPacket;
import dev.redactor.media.srtp.Crypto;
import dev.redactor.media.srtp.Srtp;
import dev.redactor.media.srtp.Suite;
import java.net.InetSocketAddress;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** A customer with SRTP, and an agent without. */
class SrtpTest {
    private final Wire wire = new Wire();

    /** What the customer's phone holds. */
    private record Keys(Srtp encrypting, Srtp decrypting) {
        byte[] packet(int ssrc, int sequence) {
            return encrypting.transform(audio(ssrc, sequence).bytes(), false);
        }
    }

    @ParameterizedTest
    @EnumSource
    void audioAndReportsAreProtectedBothWays(Suite suite) {
        Keys phone = connect(suite);
        wire.receive(Side.CALLER, CALLER, phone.packet(1, 1));
        wire.receive(Side.AGENT, AGENT, audio(2, 2).bytes());
        wire.tick(250);

        assertThat(wire.call.queues.caller.element().samples())
                .isEqualTo(G711.PCMU.decode(audio(1, 1).payload()));
        byte[] sent = wire.datagramsTo(CALLER, false).get(0);
        assertThat(RtpPacket.parse(phone.decrypting.transform(sent, false)).payload())
                .isEqualTo(audio(2, 2).payload());
        assertThat(phone.decrypting.transform(wire.datagramsTo(CALLER, true).get(0), true))
                .startsWith(0x81, 200);
    }

    @ParameterizedTest
    @EnumSource
    void replayedForgedAndPlainPacketsAreRefusedAndDoNotTakeTheLatch(Suite suite) {
        Keys phone = connect(suite);
        byte[] packet = phone.packet(1, 1);
        Random random = new Random(1);
        for (int i = 0; i < 300; i++) {
            byte[] forged =
                    Arrays.copyOf(packet, random.nextBoolean() ? packet.length : 1 + random.nextInt(packet.length));
            forged[random.nextInt(Math.min(16, forged.length))] ^= (byte) (1 + random.nextInt(255));
            assertThat(wire.receive(Side.CALLER, CALLER, forged)).isFalse();
        }
        InetSocketAddress natPort = new InetSocketAddress(CALLER.getAddress(), 4444);
        assertThat(wire.receive(Side.CALLER, CALLER, audio(1, 1).bytes())).isFalse();
        assertThat(wire.receive(Side.CALLER, natPort, packet)).isTrue();
        assertThat(wire.receive(Side.CALLER, natPort, packet)).isFalse();
    }

    @Test
    void theRolloverCounterIsPerSsrcAndSurvivesARepeatedAnswer() {
        Keys phone = connect(Suite.AES_CM_128_HMAC_SHA1_80);
        List<byte[]> wrapping = List.of(phone.packet(1, 65535), phone.packet(1, 65536), phone.packet(2, 7));
        assertThat(wrapping).allMatch(packet -> wire.receive(Side.CALLER, CALLER, packet));
        wire.answer(Side.AGENT, AGENT, PLAIN);
        assertThat(wire.receive(Side.CALLER, CALLER, phone.packet(1, 65537))).isTrue();
    }

    @Test
    void aReInviteBringsNewKeysAndANewReceiverNeedsNoRolloverCounter() {
        Keys old = connect(Suite.AEAD_AES_128_GCM);
        IntStream.range(0, 40)
                .forEach(n -> wire.receive(Side.AGENT, AGENT, audio(2, 2000 * n).bytes()));
        Keys renewed = connect(Suite.AEAD_AES_128_GCM);
        assertThat(wire.receive(Side.CALLER, CALLER, old.packet(1, 1))).isFalse();
        assertThat(wire.receive(Side.CALLER, CALLER, renewed.packet(1, 2))).isTrue();
        wire.receive(Side.AGENT, AGENT, audio(2, 80000).bytes());
        assertThat(renewed.decrypting.transform(wire.datagramsTo(CALLER, false).get(40), false))
                .isNotNull();
    }

    @Test
    void eachLegHasItsOwnKeyAndAPlainAnswerToAnSrtpOfferIsRefused() {
        Crypto customers = Crypto.random(Suite.AEAD_AES_256_GCM);
        assertThat(wire.offer(Side.CALLER, CALLER, "RTP/SAVP 0\n" + customers.line())
                        .crypto()
                        .key())
                .isNotEqualTo(customers.key());
        assertThatThrownBy(() -> wire.answer(Side.AGENT, AGENT, PLAIN)).hasMessageContaining("SRTP");
        assertThat(wire.call.isAnswered()).isFalse();
    }

    private Keys connect(Suite suite) {
        Crypto phone = Crypto.random(suite);
        wire.negotiation.offer(
                Side.CALLER,
                Wire.sdp(CALLER, "RTP/SAVP 0\na=rtcp-mux\n" + phone.line()),
                null,
                Negotiation.Security.PLAIN);
        Crypto node = wire.answer(Side.AGENT, AGENT, PLAIN).crypto();
        return new Keys(Srtp.encrypting(phone), Srtp.decrypting(node));
    }
}
