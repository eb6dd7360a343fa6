package dev.redactor.asr.vad;

import static org.assertj.core.api.Assertions.assertThat;

import dev.redactor.core.Frames;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class EnergyVadTest {
    private final EnergyVad vad = new EnergyVad();
    private final Random random = new Random(1);

    @Test
    void speechInTheFirstFrameOfACallIsNoticed() {
        assertThat(vad.isActive(noise(3000))).isTrue();
    }

    @Test
    void steadyNoiseStopsCountingAndWhatRisesAboveItCounts() {
        IntStream.range(0, Frames.ofMs(3000)).forEach(frame -> vad.isActive(noise(500)));

        assertThat(vad.isActive(noise(500))).isFalse();
        assertThat(vad.isActive(noise(1500))).isTrue();
    }

    @Test
    void digitalSilenceNeverCounts() {
        assertThat(vad.isActive(new short[Frames.SAMPLES])).isFalse();
    }

    private short[] noise(int level) {
        short[] frame = new short[Frames.SAMPLES];
        for (int i = 0; i < frame.length; i++) {
            frame[i] = (short) (random.nextGaussian() * level);
        }
        return frame;
    }
}
