package dev.redactor.asr;

import dev.redactor.asr.acoustic.AcousticModel;
import dev.redactor.asr.decoder.LanguageModel;
import dev.redactor.asr.decoder.Lexicon;
import dev.redactor.core.evidence.ModelText;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** The parts of the streaming recogniser that all calls share. */
public record StreamingModels(AcousticModel acoustic, Lexicon lexicon, LanguageModel language) {
    public static StreamingModels load(Path folder) throws IOException {
        AcousticModel acoustic = new AcousticModel(folder.resolve("streaming.onnx"));
        Path arpa = folder.resolve("language.arpa.gz");
        Path words = folder.resolve("lexicon.txt.gz");
        LanguageModel language = ModelText.parse(Files.newInputStream(arpa), arpa.toString(), LanguageModel::new);
        Lexicon lexicon = ModelText.parse(
                Files.newInputStream(words),
                words.toString(),
                lines -> new Lexicon(lines, acoustic.phones(), language));
        return new StreamingModels(acoustic, lexicon, language);
    }
}
