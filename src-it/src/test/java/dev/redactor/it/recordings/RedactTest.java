package dev.redactor.it.recordings;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.redactor.core.Frames;
import dev.redactor.core.Side;
import dev.redactor.it.Program;
import dev.redactor.media.files.Recording;
import dev.redactor.server.demo.DemoCall;
import dev.redactor.server.evaluate.Truth;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import javax.sound.sampled.AudioFileFormat;
import javax.sound.sampled.AudioFormat;
import javax.sound.sampled.AudioInputStream;
import javax.sound.sampled.AudioSystem;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Runs `redact` once, from the release archive, on several versions of the demo call. */
class RedactTest {
    private static final short[] QUIET = new short[Frames.SAMPLES];
    /** The card number is read in this part of the call. */
    private static int cardStart;

    private static int cardEnd;

    @TempDir
    static Path folder;

    private static List<Recording.Frame> call;
    private static Truth truth;
    private static String printed;

    @BeforeAll
    static void redactAFolder() throws Exception {
        Path archive = Program.HOME.resolve(
                "redactor-server/target/redactor-" + System.getProperty("redactor.version") + ".tar.gz");
        assumeTrue(Files.exists(archive), "a quick build makes no release archive");
        Program.run(folder, "tar -xzf " + archive + " --strip-components=1").succeeds();
        call = frames(DemoCall.recording());
        truth = Truth.read(DemoCall.class.getResourceAsStream("/demo/call.json"), "the demo call");
        List<Truth.Said> card = truth.words().stream()
                .filter(word -> word.isSecret() && word.secret() == 0)
                .toList();
        cardStart = card.get(0).firstFrame();
        cardEnd = card.get(card.size() - 1).endFrame();

        Path calls = Files.createDirectory(folder.resolve("calls"));
        write(calls.resolve("the call.WAV"), call.size(), call::get);
        write(calls.resolve("read-back.wav"), call.size() + cardEnd - cardStart, RedactTest::withReadBack);
        Recording.writeMono(
                call.stream()
                        .map(frame -> mixed(frame.caller(), frame.agent(), 1))
                        .toList(),
                calls.resolve("mono.wav"));
        Files.writeString(calls.resolve("junk.mp3"), "not audio");
        try (Program redact = redact("calls --out out")) {
            assertThat(redact.exitCode()).isOne();
            printed = redact.output();
        }
    }

    @Test
    void everySecretWordIsReplacedAndEveryOtherWordIsUnchanged() throws IOException {
        List<Recording.Frame> redacted = frames(Recording.open(folder.resolve("out/the call.redacted.wav")));
        assertThat(redacted).hasSameSizeAs(call);
        for (Truth.Said word : truth.words()) {
            if (word.isSecret()) {
                assertBeeped(redacted, Side.CALLER, word.firstFrame(), word.endFrame());
            } else {
                int middle = (word.firstFrame() + word.endFrame()) / 2;
                assertThat(redacted.get(middle).of(word.side()))
                        .as(word.text())
                        .isEqualTo(call.get(middle).of(word.side()));
            }
        }
    }

    @Test
    void theTranscriptsAndTheSummaryNameEachSecretAndKeepTheOrderNumber() throws IOException {
        JsonNode words = json("the call.transcript.json").get("words");
        assertThat(String.join(" ", words.findValuesAsText("text")))
                .containsSubsequence("six three nine five two", "wallet", "[card_number]", "[expiry]", "[cvv]")
                .doesNotContain("zero", "september", "seven");
        assertThat(words.findValues("start").stream().map(JsonNode::asDouble).toList())
                .isSorted();
        assertThat(folder.resolve("out/the call.transcript.vtt"))
                .content()
                .startsWith("WEBVTT\n")
                .containsPattern("00:00:\\d\\d\\.\\d{3} --> .*\n<v caller>\\[cvv]\n");
        assertThat(json("the call.summary.json").get("counts"))
                .hasToString("{\"card_number\":1,\"cvv\":1,\"expiry\":1}");
    }

    @Test
    void theAgentsReadBackAndTheEchoOfTheCardAreMasked() throws IOException {
        List<Recording.Frame> redacted = frames(Recording.open(folder.resolve("out/read-back.redacted.wav")));
        assertBeeped(redacted, Side.AGENT, call.size(), redacted.size());
        short[] beep = redacted.get(cardStart).caller();
        assertThat(IntStream.range(cardStart, cardEnd))
                .allMatch(frame -> Arrays.equals(redacted.get(frame).agent(), QUIET)
                        || Arrays.equals(redacted.get(frame).agent(), beep));
    }

    @Test
    void aMonoRecordingIsMaskedToo() throws IOException {
        List<Recording.Frame> redacted = frames(Recording.open(folder.resolve("out/mono.redacted.wav")));
        truth.words().stream()
                .filter(Truth.Said::isSecret)
                .forEach(word -> assertBeeped(redacted, Side.CALLER, word.firstFrame(), word.endFrame()));
    }

    @Test
    void aBadFileIsNamedAndLeavesNothingBehind() {
        assertThat(printed).contains("junk.mp3: not a WAV, FLAC or MP3 recording", "Redacted 3 of 4");
        assertThat(folder.resolve("out").toFile().list()).hasSize(3 * 4).noneMatch(name -> name.contains("junk"));
    }

    @Test
    void aSecondRunRedoesOnlyWhatIsMissingOrWasAskedForDifferently() throws Exception {
        assertThat(redact("calls/mono.wav --out out").succeeds()).contains("skipped 1 already done");

        Path again = Files.createDirectory(folder.resolve("again"));
        for (String result : List.of("redacted.wav", "summary.json", "transcript.json", "transcript.vtt")) {
            Files.copy(folder.resolve("out/mono." + result), again.resolve("mono." + result));
        }
        Files.writeString(again.resolve(".mono.redacted.wav.partial"), "left by a killed run");
        assertThat(redact("calls/mono.wav --out again --mask silence").succeeds())
                .contains("Redacted 1 of 1");
        assertThat(again.toFile().list()).hasSize(4);
        assertThat(frames(Recording.open(again.resolve("mono.redacted.wav"))).subList(cardStart, cardEnd))
                .allSatisfy(frame -> assertThat(frame.caller()).isEqualTo(QUIET));
    }

    /** The agent's line echoes the caller, and after the call the agent reads the card number out. */
    private static Recording.Frame withReadBack(int frame) {
        if (frame >= call.size()) {
            return new Recording.Frame(
                    QUIET, call.get(frame - call.size() + cardStart).caller());
        }
        Recording.Frame both = call.get(frame);
        return new Recording.Frame(both.caller(), mixed(both.agent(), both.caller(), 0.02));
    }

    private static short[] mixed(short[] one, short[] other, double gain) {
        short[] sum = new short[one.length];
        for (int i = 0; i < sum.length; i++) {
            sum[i] = (short) (one[i] + gain * other[i]);
        }
        return sum;
    }

    /** The beep has whole cycles in a frame, so all its frames are alike. */
    private static void assertBeeped(List<Recording.Frame> frames, Side side, int first, int end) {
        short[] beep = frames.get(first).of(side);
        assertThat(beep).isNotEqualTo(QUIET);
        assertThat(IntStream.range(first, end))
                .allMatch(frame -> Arrays.equals(frames.get(frame).of(side), beep));
    }

    private static Program redact(String arguments) throws IOException {
        return Program.run(folder, folder.resolve("redactor") + " redact " + arguments);
    }

    private static JsonNode json(String name) throws IOException {
        return new ObjectMapper().readTree(folder.resolve("out").resolve(name).toFile());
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

    private static void write(Path file, int length, IntFunction<Recording.Frame> frames) throws IOException {
        ByteBuffer bytes = ByteBuffer.allocate(length * Frames.SAMPLES * 2 * Short.BYTES);
        IntStream.range(0, length).mapToObj(frames).forEach(frame -> IntStream.range(0, Frames.SAMPLES)
                .forEach(i -> bytes.putShort(frame.caller()[i]).putShort(frame.agent()[i])));
        AudioFormat format = new AudioFormat(Frames.RATE, Short.SIZE, 2, true, true);
        AudioSystem.write(
                new AudioInputStream(new ByteArrayInputStream(bytes.array()), format, (long) length * Frames.SAMPLES),
                AudioFileFormat.Type.WAVE,
                file.toFile());
    }
}
