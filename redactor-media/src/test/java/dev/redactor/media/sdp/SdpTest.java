package dev.redactor.media.sdp;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.redactor.core.BadInputException;
import java.net.InetSocketAddress;
import java.util.List;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SdpTest {
    private static final InetSocketAddress OURS = new InetSocketAddress("192.0.2.1", 20000);
    private static final String OFFER =
            """
            v=0
            o=phone 5 6 IN IP4 198.51.100.7
            s=call
            c=IN IP4 198.51.100.7
            t=0 0
            a=ice-ufrag:abcd
            m=video 5000 RTP/AVP 96
            m=audio 4000 RTP/SAVP 9 8 18 0 100 97
            a=rtpmap:100 telephone-event/48000
            a=rtpmap:97 telephone-event/8000
            a=fmtp:97 0-15
            a=rtcp:4007 IN IP4 198.51.100.7
            a=candidate:1 1 UDP 1 198.51.100.7 4000 typ host
            a=crypto:1 F8_128_HMAC_SHA1_80 inline:AAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAA
            a=crypto:2 AES_CM_128_HMAC_SHA1_80 inline:BBBBBBBBBBBBBBBBBBBBBBBBBBBBBBBBBBBBBBBB|2^20|1:4
            a=crypto:3 AES_CM_128_HMAC_SHA1_80 inline:CCCCCCCCCCCCCCCCCCCCCCCCCCCCCCCCCCCCCCCC|2^31
            m=audio 4002 RTP/AVP 0
            m=image 6000 udptl t38
            """;

    @Test
    void keepsOneG711StreamAndNothingThatLeadsAroundUs() {
        assertThat(new Sdp(OFFER).rewritten(OURS, List.of(), true))
                .isEqualToNormalizingNewlines(
                        """
                v=0
                o=phone 5 6 IN IP4 192.0.2.1
                s=-
                c=IN IP4 192.0.2.1
                t=0 0
                m=video 0 RTP/AVP 96
                m=audio 20000 RTP/AVP 8 0 97
                a=rtpmap:8 PCMA/8000
                a=rtpmap:0 PCMU/8000
                a=rtpmap:97 telephone-event/8000
                a=fmtp:97 0-15
                a=rtcp-mux
                a=sendrecv
                m=audio 0 RTP/AVP 0
                m=image 0 udptl t38
                """);
    }

    @Test
    void takesTheFirstUsableKeyAndNeverPrintsIt() {
        Endpoint endpoint = new Sdp(OFFER).endpoint();
        assertThat(endpoint.crypto().tag()).isEqualTo(3);
        assertThat(endpoint.rtcpAddress().getPort()).isEqualTo(4007);
        assertThat(endpoint.toString()).doesNotContain("CCCC");
    }

    @ParameterizedTest
    @CsvSource({"a=ice-ufrag:abcd, a=sendonly", "a=fmtp:97 0-15, a=inactive", "c=IN IP4 198.51.100.7, c=IN IP4 0.0.0.0"
    })
    void eachKindOfHoldIsSeenAndPassedOn(String line, String hold) {
        Sdp held = new Sdp(OFFER.replace(line, hold));
        assertThat(held.endpoint().isOnHold()).isTrue();
        assertThat(held.rewritten(OURS, List.of(), false)).contains(hold);
    }

    @ParameterizedTest
    @CsvSource({
        "c=IN IP4 198.51.100.7, m=audio 4000 RTP/AVP 9 18, no PCMU or PCMA",
        "c=IN IP4 198.51.100.7, m=audio 4000 RTP/SAVP 0, usable key",
        "c=IN IP4 198.51.100.7, m=audio 4000 UDP/TLS/RTP/SAVPF 0, no PCMU or PCMA",
        "c=IN IP4 198.51.100.7, m=audio 70000 RTP/AVP 0, malformed",
        "c=IN IP4 pbx.example, m=audio 4000 RTP/AVP 0, unicast IP address",
        "c=IN IP4 224.0.0.1/3, m=audio 4000 RTP/AVP 0, unicast IP address"
    })
    void whatCannotBeRedactedIsRefusedWithTheReason(String connection, String media, String reason) {
        assertThatThrownBy(() -> new Sdp(connection + "\n" + media))
                .isInstanceOf(BadInputException.class)
                .hasMessageContaining(reason);
    }

    @Property(seed = "1", tries = 3000)
    void aDamagedDescriptionIsRefusedOrStillPointsAtUs(@ForAll Random random) {
        StringBuilder text = new StringBuilder(OFFER);
        for (int edit = 0; edit < 4; edit++) {
            int at = random.nextInt(text.length());
            text.replace(at, at + random.nextInt(3), String.valueOf(OFFER.charAt(random.nextInt(OFFER.length()))));
        }
        try {
            Endpoint rewritten = new Sdp(new Sdp(text.toString()).rewritten(OURS, List.of(), false)).endpoint();
            assertThat(!rewritten.hasAddress() || rewritten.address().equals(OURS))
                    .isTrue();
        } catch (BadInputException refusal) {
            assertThat(refusal).hasMessageStartingWith("the SDP").hasMessageNotContaining("CCCC");
        }
    }
}
