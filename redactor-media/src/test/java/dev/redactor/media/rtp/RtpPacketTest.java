package dev.redactor.media.rtp;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.HexFormat;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.Size;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class RtpPacketTest {
    @Test
    void skipsCsrcsAnExtensionAndPaddingTogether() {
        byte[] bytes = HexFormat.of()
                .parseHex("b288fffe00000140" + "00000007" + "1111111122222222" + "bede000110aa0000" + "0102" + "0002");
        assertThat(RtpPacket.parse(bytes))
                .usingRecursiveComparison()
                .isEqualTo(new RtpPacket(8, true, 65534, 320, 7, new byte[] {1, 2}));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "",
                "8000000100000000",
                "400000010000000000000001",
                "8f0000010000000000000001",
                "900000010000000000000001bede00ff",
                "a00000010000000000000001ff"
            })
    void aShortPacketAWrongVersionOrALengthPastTheEndIsNotRtp(String hex) {
        assertThat(RtpPacket.parse(HexFormat.of().parseHex(hex))).isNull();
    }

    @Property(seed = "1", tries = 3000)
    void anyBytesAreRefusedOrSurviveARoundTrip(@ForAll @Size(min = 1, max = 90) byte[] bytes) {
        bytes[0] = (byte) (0x80 | (bytes[0] & 0x3F));
        RtpPacket packet = RtpPacket.parse(bytes);
        if (packet != null) {
            assertThat(RtpPacket.parse(packet.bytes()))
                    .usingRecursiveComparison()
                    .isEqualTo(packet);
        }
    }
}
