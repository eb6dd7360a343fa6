package dev.redactor.it.commands;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.redactor.it.Line;
import dev.redactor.it.Program;
import dev.redactor.it.Server;
import dev.redactor.media.g711.G711;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.regex.MatchResult;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class AdaptingTest {
    private static final Path DEMO = Program.HOME.resolve("redactor-server/src/main/resources/demo");

    @TempDir
    Path folder;

    @Test
    void theReleaseArchivesTrainAFolderThatServeLoads() throws Exception {
        for (String name : List.of("redactor-server/target/redactor-", "redactor-train/target/redactor-train-")) {
            Path archive = Program.HOME.resolve(name + System.getProperty("redactor.version") + ".tar.gz");
            assumeTrue(Files.exists(archive), "`mvn verify` builds the archives");
            new Program(folder, Map.of(), List.of("tar", "--strip-components=1", "-xzf", archive.toString()))
                    .succeeds();
        }
        Path calls = Files.createDirectory(folder.resolve("calls"));
        for (String name : List.of("a", "b", "c")) {
            Files.copy(DEMO.resolve("call.json"), calls.resolve(name + ".transcript.json"));
            Files.copy(DEMO.resolve("call.wav"), calls.resolve(name + ".redacted.wav"));
        }

        try (Program train = Program.run(folder, "./redactor train --corrected calls --out site")) {
            train.succeeds();
            MatchResult errors = train.prints("word error rate, on \\d+ words +([\\d.]+)% +([\\d.]+)%");
            assertThat(Double.parseDouble(errors.group(2)))
                    .isLessThanOrEqualTo(Double.parseDouble(errors.group(1)))
                    .isLessThan(20);
        }
        try (Server server = Server.start(folder.resolve("redactor"), folder, "REDACTOR_MODELS_FOLDER=site");
                Line line = Line.through(server, "call", G711.PCMU)) {
            line.assertOnlyTheCustomerIsMasked();
        }
    }
}
