package dev.redactor.media.g711;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.stream.IntStream;
import javax.sound.sampled.AudioFormat;
import javax.sound.sampled.AudioInputStream;
import javax.sound.sampled.AudioSystem;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class G711Test {
    @ParameterizedTest
    @EnumSource
    void decodesAsTheJdkDoesAndEncodesBackToTheSameSamples(G711 codec) throws IOException {
        byte[] codes = new byte[256];
        IntStream.range(0, codes.length).forEach(code -> codes[code] = (byte) code);
        AudioFormat.Encoding law = codec == G711.PCMU ? AudioFormat.Encoding.ULAW : AudioFormat.Encoding.ALAW;
        AudioInputStream coded = new AudioInputStream(
                new ByteArrayInputStream(codes), new AudioFormat(law, 8000, 8, 1, 1, 8000, true), codes.length);
        short[] expected = new short[codes.length];
        ByteBuffer.wrap(AudioSystem.getAudioInputStream(new AudioFormat(8000, 16, 1, true, true), coded)
                        .readAllBytes())
                .asShortBuffer()
                .get(expected);

        assertThat(codec.decode(codes)).isEqualTo(expected);
        assertThat(codec.decode(codec.encode(expected))).isEqualTo(expected);
    }
}
