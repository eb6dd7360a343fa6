package dev.redactor.media.files;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.withinPercentage;
import static org.junit.jupiter.api.Assumptions.abort;

import dev.redactor.core.Frames;
import dev.redactor.core.Side;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.bytedeco.ffmpeg.avutil.AVFrame;
import org.bytedeco.ffmpeg.global.avutil;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class RecordingTest {
    private static final int SECOND = Frames.ofMs(1000);

    @TempDir
    Path folder;

    @ParameterizedTest
    @CsvSource({
        "a call.WAV, pcm_mulaw, 8000",
        "a.wav, pcm_alaw, 8000",
        "a.wav, pcm_s16le, 11025",
        "a.wav, pcm_s24le, 48000",
        "a.wav, pcm_f32le, 44100",
        "a.flac, flac, 16000",
        "http:a.Mp3, libmp3lame, 22050"
    })
    void everyFormatIsReadAtEightKilohertzAndCopiedWithOnlyItsMaskedFramesChanged(String name, String codec, int rate)
            throws Exception {
        Path file = tones(name, codec, rate);
        List<Recording.Frame> frames = frames(Recording.open(file));
        assertThat(Recording.isAudio(file)).isTrue();
        assertThat(frames).hasSize(SECOND);
        assertThat(peak(frames.get(10).caller())).isCloseTo(16_384, withinPercentage(10));
        assertThat(peak(frames.get(10).agent())).isCloseTo(4096, withinPercentage(10));

        Path copy = folder.resolve("copy.wav");
        MaskedCopy.write(
                file,
                (channel, frame) ->
                        channel == 1 && frame >= SECOND / 5 * 4 ? MaskedCopy.Sound.BEEP : MaskedCopy.Sound.ORIGINAL,
                copy);
        double[] before = samples(file);
        double[] after = samples(copy);
        double rounding = codec.equals("libmp3lame") ? 1.0 / 32_768 : 0;
        assertThat(after).hasSize(2 * rate);
        assertThat(IntStream.range(0, after.length).filter(i -> {
                    boolean masked = i % 2 == 1 && i / 2 >= rate / 5 * 4;
                    double beep = 0.045 * Math.sin(2 * Math.PI * 400 * (i >> 1) / rate);
                    return masked ? Math.abs(after[i] - beep) > 0.002 : Math.abs(after[i] - before[i]) > rounding;
                }))
                .isEmpty();
    }

    @Test
    void theAgentMayBeOnTheFirstChannel() throws Exception {
        Recording.Frame frame = frames(Recording.open(tones("a.wav", "pcm_s16le", 8000), Side.AGENT))
                .get(0);
        assertThat(peak(frame.agent())).isGreaterThan(peak(frame.caller()));
    }

    @Test
    void aMonoRecordingIsAllCallerAndItsLastFrameIsFilledWithSilence() throws IOException {
        Path mono = folder.resolve("mono.wav");
        Recording.writeMono(List.of(new short[] {1, 2}), mono);
        assertThat(frames(Recording.open(mono, Side.AGENT))).singleElement().satisfies(frame -> {
            assertThat(frame.caller()).hasSize(Frames.SAMPLES).startsWith(1, 2, 0);
            assertThat(frame.agent()).containsOnly(0);
        });
    }

    @ParameterizedTest
    @ValueSource(ints = {0, -1, Integer.MAX_VALUE})
    void aLengthThatWasNeverWrittenMeansAllThatIsThere(int length) throws Exception {
        Path file = tones("a.wav", "pcm_s16le", 8000);
        byte[] bytes = Files.readAllBytes(file);
        int data = new String(bytes, US_ASCII).indexOf("data");
        ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN).putInt(4, length).putInt(data + 4, length);
        Files.write(file, Arrays.copyOf(bytes, bytes.length - 1));
        assertThat(frames(Recording.open(file))).hasSize(SECOND);
    }

    @Test
    void whatIsNotARecordingIsRefusedByName() throws Exception {
        tones("a.wav", "pcm_s16le", 8000);
        Path playlist = Files.writeString(folder.resolve("list.wav"), "ffconcat version 1.0\nfile a.wav\n");
        Path text = Files.writeString(folder.resolve("text.mp3"), "not audio");
        Path empty = folder.resolve("empty.wav");
        Recording.writeMono(List.of(), empty);
        assertThatThrownBy(() -> Recording.open(playlist)).hasMessageContaining("list.wav: not a WAV");
        assertThatThrownBy(() -> Recording.open(text)).hasMessageContaining("text.mp3: not a WAV");
        assertThatThrownBy(() -> frames(Recording.open(empty))).hasMessageContaining("empty.wav: it holds no audio");
    }

    /** A second of two tones, the first channel's four times as strong. */
    private Path tones(String name, String codec, int rate) throws Exception {
        Path file = folder.resolve(name);
        String source = "aevalsrc=sin(2*PI*500*t)/2|sin(2*PI*1000*t)/8:d=1:s=" + rate;
        Process encoder;
        try {
            // The program in FFmpeg's jar needs a desktop's sound and video libraries, so this is the system's own.
            encoder = new ProcessBuilder("ffmpeg", "-v", "error", "-f", "lavfi", "-i", source, "-c:a", codec, "" + file)
                    .redirectErrorStream(true)
                    .start();
        } catch (IOException e) {
            return abort("ffmpeg is not installed");
        }
        assertThat(encoder.getInputStream()).isEmpty();
        assertThat(encoder.waitFor()).isZero();
        return file;
    }

    private static List<Recording.Frame> frames(Recording recording) throws IOException {
        try (recording) {
            List<Recording.Frame> frames = new ArrayList<>();
            for (Recording.Frame frame; (frame = recording.next()) != null; ) {
                frames.add(frame);
            }
            return frames;
        }
    }

    private static double[] samples(Path file) throws IOException {
        try (AudioReader reader = new AudioReader(file)) {
            ByteBuffer all = ByteBuffer.allocate(1 << 20).order(ByteOrder.nativeOrder());
            for (AVFrame block; (block = reader.next(avutil.AV_SAMPLE_FMT_DBL, reader.rate())) != null; ) {
                all.put(Ffmpeg.samples(block));
            }
            double[] samples = new double[all.position() / Double.BYTES];
            all.flip().asDoubleBuffer().get(samples);
            return samples;
        }
    }

    private static int peak(short[] samples) {
        return IntStream.range(0, samples.length).map(i -> samples[i]).max().orElseThrow();
    }
}
