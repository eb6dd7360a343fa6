package dev.redactor.media.dtmf;

import static org.assertj.core.api.Assertions.assertThat;

import dev.redactor.core.CallerFrame;
import dev.redactor.core.Frames;
import dev.redactor.media.rtp.RtpPacket;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class KeypadTest {
    private final Keypad keypad = new Keypad();
    private final List<CallerFrame> frames = new ArrayList<>();

    @Test
    void hearsEveryKeyAsATone() {
        int[] hz = {697, 770, 852, 941, 1209, 1336, 1477, 1633};
        for (int key = 0; key < 16; key++) {
            sound(hz[key / 4], hz[4 + key % 4], 0, 3);
            quiet(3);
        }
        assertThat(pressed()).isEqualTo("123A456B789C*0#D");
    }

    @Test
    void aLostPacketInsideAToneIsNoSecondPress() {
        sound(770, 1336, 0, 3);
        quiet(1);
        sound(770, 1336, 0, 3);
        assertThat(pressed()).isEqualTo("5");
    }

    @Test
    void oneToneAloneOrNoiseIsNoKey() {
        sound(770, 770, 0, 10);
        Random random = new Random(1);
        for (int frame = 0; frame < 200; frame++) {
            short[] noise = new short[Frames.SAMPLES];
            IntStream.range(0, noise.length).forEach(i -> noise[i] = (short) (3000 * random.nextGaussian()));
            frames.add(keypad.mark(noise, 0));
        }
        assertThat(frames).noneMatch(CallerFrame::keyDown);
    }

    /** The frontier masks back from the first marked frame, so that no onset bleeds through. */
    @ParameterizedTest
    @ValueSource(ints = {0, 40, 80, 120, 159})
    void aToneIsMarkedWithinTwoFramesOfItsOnset(int onsetSample) {
        sound(852, 1477, onsetSample, 3);
        assertThat(frames.get(2).keyDown()).isTrue();
    }

    @Test
    void repeatedEndPacketsAreOneKeyAndTheSameKeyAgainIsAnother() {
        for (int timestamp : new int[] {0, 1600}) {
            event(4, timestamp, 160, true, false);
            IntStream.range(0, 3).forEach(i -> event(4, timestamp, 320, false, true));
        }
        assertThat(pressed()).isEqualTo("44");
    }

    @Test
    void aKeyCountsThoughItsMarkerOrItsEndWasLost() {
        event(1, 0, 320, false, false);
        event(1, 0, 480, false, false);
        event(1, 1600, 320, false, false);
        event(2, 3200, 480, false, true);
        assertThat(pressed()).isEqualTo("112");
    }

    @Test
    void aSenderThatStepsTheTimestampWithinAKeyPressesItOnce() {
        for (int step = 0; step < 5; step++) {
            event(9, 160 * step, 160 * Math.min(step + 1, 3), step == 0, step >= 2);
        }
        assertThat(pressed()).isEqualTo("9");
    }

    @Test
    void aStragglerFromAnEarlierKeyIsIgnored() {
        event(1, 0, 160, true, false);
        event(2, 800, 160, true, false);
        event(1, 0, 320, false, true);
        assertThat(pressed()).isEqualTo("12");
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 3})
    void aToneAndAnEventSentTogetherAreOneKey(int framesOfToneFirst) {
        sound(770, 1336, 0, framesOfToneFirst);
        keypad.event(new RtpPacket(101, true, 0, 0, 1, new byte[] {5, 10, 0, 80}));
        sound(770, 1336, 0, 4);
        assertThat(pressed()).isEqualTo("5");
    }

    @Test
    void audioBetweenEventsIsMarkedAndAnEventThatNeverEndsLetsGo() {
        event(3, 0, 160, true, false);
        quiet(2);
        assertThat(frames).allMatch(CallerFrame::keyDown);
        quiet(10);
        assertThat(frames.get(frames.size() - 1).keyDown()).isFalse();
    }

    @Test
    void aRoomsEchoIsMaskedAndNeitherAddsAPressNorJoinsTwo() {
        sound(770, 1336, 0, 5);
        sound(770, 1336, 0, 6, 900);
        sound(770, 1336, 0, 5);
        quiet(3);
        sound(770, 1336, 0, 4, 900);

        assertThat(pressed()).isEqualTo("55");
        assertThat(frames.get(frames.size() - 1).keyDown()).isTrue();
    }

    @Test
    void aShortOrUnknownEventIsNoKey() {
        keypad.event(new RtpPacket(101, true, 0, 0, 1, new byte[] {5}));
        event(16, 0, 160, true, false);
        event(200, 800, 160, true, false);
        assertThat(pressed()).isEmpty();
    }

    private void event(int code, int timestamp, int duration, boolean marker, boolean end) {
        byte[] payload = {(byte) code, (byte) (end ? 0x8A : 10), (byte) (duration >> 8), (byte) duration};
        keypad.event(new RtpPacket(101, marker, 0, timestamp, 1, payload));
        quiet(1);
    }

    private void quiet(int count) {
        sound(0, 0, 0, count);
    }

    private void sound(int lowHz, int highHz, int onsetSample, int count) {
        sound(lowHz, highHz, onsetSample, count, 4000);
    }

    private void sound(int lowHz, int highHz, int onsetSample, int count, int peak) {
        for (int frame = 0; frame < count; frame++) {
            short[] samples = new short[Frames.SAMPLES];
            for (int i = frame == 0 ? onsetSample : 0; i < samples.length; i++) {
                double turns = 2 * Math.PI * (frame * Frames.SAMPLES + i) / Frames.RATE;
                samples[i] = (short) (peak * (Math.sin(lowHz * turns) + Math.sin(highHz * turns)));
            }
            frames.add(keypad.mark(samples, 0));
        }
    }

    private String pressed() {
        return frames.stream()
                .filter(frame -> frame.pressed() != CallerFrame.NO_KEY)
                .map(frame -> String.valueOf(frame.pressed()))
                .collect(Collectors.joining());
    }
}
