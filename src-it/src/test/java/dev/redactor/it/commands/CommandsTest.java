package dev.redactor.it.commands;

import static org.assertj.core.api.Assertions.assertThat;

import dev.redactor.it.Program;
import java.net.DatagramSocket;
import java.net.InetAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CommandsTest {
    @TempDir
    Path folder;

    @Test
    void theDemoMasksTheCardShowsItsWebhookAndSavesWhatWasHeard() throws Exception {
        try (Program demo = Program.redactor(folder, Map.of(), "demo")) {
            assertThat(demo.succeeds())
                    .containsPattern("screen is at http://127.0.0.1:\\d+/demo#key=")
                    .containsPattern("caller .*pay for my order")
                    .containsPattern("caller +(\\*\\*\\* ){15}\\*\\*\\*")
                    .containsPattern("card_number = 4012000033330026 \\(\\w+, signature verified\\)");
            assertThat(folder.resolve("demo-heard.wav")).isNotEmptyFile();
        }
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            textBlock =
                    """
            serve --config missing.toml               | missing.toml: no such file
            demo missing.wav                          | missing.wav: no such file
            serve --colour                            | Unknown option: '--colour'
            serve --webhook-url http://127.0.0.1:1/   | needs a signing key in REDACTOR_WEBHOOK_SECRET
            serve --webhook-url ftp://127.0.0.1/      | must be an https:// URL
            """)
    void aMistakeGetsOneLineAndAFailure(String arguments, String line) throws Exception {
        assertRefused(Map.of(), arguments, line);
    }

    @Test
    void aPortInUseIsNamed() throws Exception {
        try (DatagramSocket taken = new DatagramSocket(0, InetAddress.getLoopbackAddress())) {
            String address = "127.0.0.1:" + taken.getLocalPort();
            Path phraseless = Files.writeString(folder.resolve("r.toml"), "models.phrase = 'none'");
            assertRefused(
                    Map.of("REDACTOR_CONTROL_LISTEN", address, "REDACTOR_LOG_LEVEL", "ERROR"),
                    "serve --config " + phraseless,
                    "control on " + address + ": Address already in use");
        }
    }

    @Test
    void aDamagedModelIsNamed() throws Exception {
        try (Stream<Path> models = Files.list(Program.HOME.resolve("models"))) {
            for (Path model : models.toList()) {
                Files.copy(model, folder.resolve(model.getFileName()));
            }
        }
        Files.writeString(folder.resolve("streaming.onnx"), "not a model");
        assertRefused(Map.of("REDACTOR_MODELS_FOLDER", folder.toString()), "serve", "streaming.onnx is damaged");
    }

    private void assertRefused(Map<String, String> environment, String arguments, String line) throws Exception {
        try (Program redactor = Program.redactor(folder, environment, arguments)) {
            assertThat(redactor.exitCode()).isNotZero();
            assertThat(redactor.output().lines())
                    .singleElement()
                    .asString()
                    .startsWith("redactor: ")
                    .contains(line);
        }
    }
}
