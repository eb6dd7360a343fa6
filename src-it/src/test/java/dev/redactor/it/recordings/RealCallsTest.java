package dev.redactor.it.recordings;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.redactor.core.Frames;
import dev.redactor.core.MaskingPolicy;
import dev.redactor.core.evidence.NumberWords;
import dev.redactor.core.evidence.Text;
import dev.redactor.core.frontier.ReleasedFrame;
import dev.redactor.media.files.Recording;
import dev.redactor.server.config.Config;
import dev.redactor.server.config.Settings;
import dev.redactor.server.pipeline.Models;
import dev.redactor.server.replay.ReplayedCall;
import dev.redactor.server.replay.Replayer;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.IntStream;
import javax.sound.sampled.AudioFileFormat;
import javax.sound.sampled.AudioFormat;
import javax.sound.sampled.AudioInputStream;
import javax.sound.sampled.AudioSystem;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Measures masking on two Harper Valley calls. A caller's speech is the frames of their turns that are not near silence. */
class RealCallsTest {
    private static final Path CORPUS =
            Path.of(System.getProperty("redactor.home"), "../shared/data/real-calls/harper-valley");
    private static final List<String> CALLS = List.of("0002f70f7386445b", "07f1aea52b304074");
    /** The one agent recording starts this long after its caller's. */
    private static final int AGENT_OFFSET_SAMPLES = 2051 * Frames.RATE / 1000;
    /** A frame with less than this share of its turn's peak level is a pause. */
    private static final double SPEECH_LEVEL = 0.05;

    private record Turn(String text, long speech, long masked) {
        long numberWords() {
            return Text.words(text).stream().filter(NumberWords::contains).count();
        }

        boolean isDigits() {
            return numberWords() == Text.words(text).size();
        }
    }

    @BeforeEach
    void needTheRecordings() {
        assumeTrue(Files.isDirectory(CORPUS), "the Harper Valley recordings are not beside the checkout");
    }

    @Test
    void theMaskedShareOfOrdinarySpeechGetsNoWorse() throws Exception {
        List<Turn> talk = turns(MaskingPolicy.DEFAULT).stream()
                .filter(turn -> turn.numberWords() < 2)
                .toList();

        // The goal is 3%, and is not met: docs/accuracy.md has the figure.
        assertThat(maskedPercent("talk", talk)).isLessThanOrEqualTo(12);
    }

    @Test
    void strictMaskingFindsEveryStringOfDigits() throws Exception {
        List<Turn> digits = turns(new MaskingPolicy(true, 0)).stream()
                .filter(Turn::isDigits)
                .toList();

        assertThat(digits).hasSize(3).allSatisfy(turn -> assertThat(maskedPercent("digits", List.of(turn)))
                .isGreaterThan(95));
    }

    private static double maskedPercent(String name, List<Turn> turns) {
        long speech = turns.stream().mapToLong(Turn::speech).sum();
        double percent = 100.0 * turns.stream().mapToLong(Turn::masked).sum() / speech;
        System.out.printf(
                Locale.ROOT, "Real calls, %s: %.1f%% of %.1f s masked%n", name, percent, speech * Frames.MS / 1000.0);
        return percent;
    }

    private static List<Turn> turns(MaskingPolicy policy) throws Exception {
        Models models = Models.load(Config.of(new Settings(null, Map.of())));
        List<Turn> turns = new ArrayList<>();
        for (String call : CALLS) {
            short[] caller = mono("caller", call);
            byte[] stereo = stereo(caller, mono("agent", call));
            List<ReleasedFrame.Kind> verdicts = new ArrayList<>();
            ReplayedCall.Listener listener = new ReplayedCall.Listener() {
                @Override
                public void released(ReleasedFrame frame) {
                    verdicts.add(frame.kind());
                }
            };
            Replayer.Job job =
                    new Replayer.Job(call, () -> new Recording(new ByteArrayInputStream(stereo), call), listener);
            assertThat(new Replayer(models, policy).run(List.of(job), 1)).isEmpty();
            Files.readAllLines(CORPUS.resolve("turns/" + call + ".tsv")).stream()
                    .filter(line -> line.startsWith("caller"))
                    .forEach(line -> turns.add(turn(line.split("\t", -1), caller, verdicts)));
        }
        return turns;
    }

    private static Turn turn(String[] fields, short[] caller, List<ReleasedFrame.Kind> verdicts) {
        int first = Frames.ofMs(Integer.parseInt(fields[1]));
        double[] levels = IntStream.range(first, first + Frames.ofMs(Integer.parseInt(fields[2])))
                .mapToDouble(frame -> IntStream.range(0, Frames.SAMPLES)
                        .map(i -> Math.abs(caller[frame * Frames.SAMPLES + i]))
                        .sum())
                .toArray();
        double bar = SPEECH_LEVEL * Arrays.stream(levels).max().orElseThrow();
        List<ReleasedFrame.Kind> speech = IntStream.range(0, levels.length)
                .filter(i -> levels[i] > bar)
                .mapToObj(i -> verdicts.get(first + i))
                .toList();
        return new Turn(
                fields[3],
                speech.size(),
                speech.stream().filter(kind -> !kind.isOriginal()).count());
    }

    private static short[] mono(String side, String call) throws Exception {
        Path file = CORPUS.resolve(side + "/" + call + ".wav");
        if (!Files.exists(file)) {
            return new short[0];
        }
        try (AudioInputStream audio = AudioSystem.getAudioInputStream(file.toFile())) {
            short[] samples = new short[(int) audio.getFrameLength()];
            ByteBuffer.wrap(audio.readAllBytes())
                    .order(ByteOrder.LITTLE_ENDIAN)
                    .asShortBuffer()
                    .get(samples);
            return samples;
        }
    }

    private static byte[] stereo(short[] caller, short[] agent) throws IOException {
        ByteBuffer samples = ByteBuffer.allocate(2 * Short.BYTES * caller.length);
        for (int i = 0; i < caller.length; i++) {
            int at = i - AGENT_OFFSET_SAMPLES;
            samples.putShort(caller[i]).putShort(at >= 0 && at < agent.length ? agent[at] : 0);
        }
        ByteArrayOutputStream file = new ByteArrayOutputStream();
        AudioFormat format = new AudioFormat(Frames.RATE, Short.SIZE, 2, true, true);
        AudioSystem.write(
                new AudioInputStream(new ByteArrayInputStream(samples.array()), format, caller.length),
                AudioFileFormat.Type.WAVE,
                file);
        return file.toByteArray();
    }
}
