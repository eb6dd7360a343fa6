package dev.redactor.server.pipeline;

import static org.assertj.core.api.Assertions.assertThat;

import dev.redactor.asr.phrase.PhraseAudio;
import dev.redactor.core.Frames;
import dev.redactor.core.evidence.Hypothesis;
import dev.redactor.core.evidence.PhraseReading;
import dev.redactor.core.evidence.Word;
import dev.redactor.server.config.Config;
import dev.redactor.server.config.Settings;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ModelsTest {
    @Test
    void aFolderWithNoSecondLookAndNoFormatFileOpensAndReadsDigits(@TempDir Path folder) throws IOException {
        for (String name : List.of("streaming.onnx", "language.arpa.gz", "lexicon.txt.gz", "cues.tsv.gz")) {
            Files.copy(Config.shippedModels().resolve(name), folder.resolve(name));
        }
        Models models = Models.withoutPhrases(
                Config.of(new Settings(null, Map.of("REDACTOR_MODELS_FOLDER", folder.toString()))));
        Hypothesis streamed = new Hypothesis(List.of(new Word("six", 5, 20, 1)), 0);

        PhraseReading reading = models.read(new PhraseAudio(new float[Frames.RATE], List.of(streamed)));

        assertThat(reading.hypotheses()).isNotEmpty();
    }
}
