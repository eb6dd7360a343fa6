package dev.redactor.it.recordings;

import static org.assertj.core.api.Assertions.assertThat;

import dev.redactor.core.Frames;
import dev.redactor.it.Program;
import dev.redactor.media.files.Recording;
import dev.redactor.server.demo.DemoCall;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The commands that take recordings, run on the demo call. */
class RecordingsTest {
    private static final String CARD = "4012000033330026";

    @TempDir
    Path folder;

    private Path calls;

    @BeforeEach
    void copyTheDemoCall() throws IOException {
        calls = Files.createDirectory(folder.resolve("calls"));
        for (String name : List.of("call.wav", "call.json")) {
            try (InputStream bundled = DemoCall.class.getResourceAsStream("/demo/" + name)) {
                Files.copy(bundled, calls.resolve(name));
            }
        }
    }

    @Test
    void replayWritesValuesOnlyWhenAsked() throws Exception {
        run("replay calls --out blank");
        run("replay calls --out clear --write-values");

        assertThat(folder.resolve("blank/call.heard.wav")).isNotEmptyFile();
        assertThat(folder.resolve("blank/call.captures.jsonl"))
                .content()
                .contains("\"type\":\"card_number\",\"value\":\"\"")
                .doesNotContain(CARD);
        assertThat(folder.resolve("clear/call.captures.jsonl")).content().contains(CARD);
    }

    @Test
    void replayNamesEachBadFileAndFinishesTheRest() throws Exception {
        Files.writeString(calls.resolve("junk.wav"), "not audio");
        Recording.writeMono(List.of(new short[Frames.SAMPLES]), calls.resolve("mono.wav"));

        try (Program replay = Program.redactor(folder, Map.of(), "replay calls --out out")) {
            assertThat(replay.exitCode()).isNotZero();
            assertThat(replay.output()).contains("junk.wav: not a");
        }
        assertThat(folder.resolve("out").toFile().list())
                .containsExactlyInAnyOrder(
                        "call.heard.wav", "call.captures.jsonl", "mono.heard.wav", "mono.captures.jsonl");
    }

    @Test
    void evaluateShowsThatOnlyThePublishedRuleLeaks() throws Exception {
        assertThat(run("evaluate calls"))
                .containsPattern("values leaked +0\\.0% +[1-9]")
                .containsPattern("card_number: whole-value error rate +0\\.0%")
                .containsPattern("harmless numbers lost +0\\.0%")
                .doesNotContain(CARD);
    }

    private String run(String arguments) throws Exception {
        try (Program redactor = Program.redactor(folder, Map.of(), arguments)) {
            return redactor.succeeds();
        }
    }
}
