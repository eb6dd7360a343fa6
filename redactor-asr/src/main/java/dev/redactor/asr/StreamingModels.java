package dev.redactor.asr;

import dev.redactor.asr.acoustic.AcousticModel;
import dev.redactor.asr.decoder.LanguageModel;
import dev.redactor.asr.decoder.Lexicon;
import dev.redactor.core.evidence.ModelText;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** The parts of the streaming recogniser that all calls share. */
public record StreamingModels(AcousticModel acoustic, Lexicon lexicon, LanguageModel language) {
    public static StreamingModels load(Path folder) throws IOException {
        FolderFormat.check(folder);
        Path words = folder.resolve(Lexicon.FILE);
        // Read while ONNX Runtime starts, which takes as long.
        Loading<LanguageModel> reading = new Loading<>(() -> language(folder));
        AcousticModel acoustic = new AcousticModel(folder.resolve("streaming.onnx"));
        LanguageModel language = reading.await();
        Lexicon lexicon = ModelText.parse(
                Files.newInputStream(words),
                words.toString(),
                lines -> new Lexicon(lines, acoustic.phones(), language));
        return new StreamingModels(acoustic, lexicon, language);
    }

    private static LanguageModel language(Path folder) throws IOException {
        Path general = folder.resolve(LanguageModel.GENERAL_FILE);
        return language(folder.resolve(LanguageModel.FILE), Files.exists(general) ? language(general, null) : null);
    }

    private static LanguageModel language(Path file, @Nullable LanguageModel general) throws IOException {
        return ModelText.parse(Files.newInputStream(file), file.toString(), arpa -> new LanguageModel(arpa, general));
    }
}
