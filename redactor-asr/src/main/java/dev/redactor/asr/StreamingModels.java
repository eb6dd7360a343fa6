package dev.redactor.asr;

import dev.redactor.asr.acoustic.AcousticModel;
import dev.redactor.asr.confidence.ConfidenceNetwork;
import dev.redactor.asr.confidence.WordFeatures;
import dev.redactor.asr.decoder.LanguageModel;
import dev.redactor.asr.decoder.Lexicon;
import dev.redactor.core.evidence.ModelText;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Function;

/** The parts of the streaming recogniser that all calls share. */
public record StreamingModels(
        AcousticModel acoustic,
        Lexicon lexicon,
        LanguageModel language,
        Function<List<WordFeatures>, float[]> confidence) {
    public static StreamingModels load(Path folder) throws IOException {
        return load(folder, acoustic(folder), new ConfidenceNetwork(folder.resolve("confidence.onnx")));
    }

    public static StreamingModels load(Path folder, Function<List<WordFeatures>, float[]> confidence)
            throws IOException {
        return load(folder, acoustic(folder), confidence);
    }

    private static AcousticModel acoustic(Path folder) throws IOException {
        return new AcousticModel(folder.resolve("streaming.onnx"));
    }

    private static StreamingModels load(
            Path folder, AcousticModel acoustic, Function<List<WordFeatures>, float[]> confidence) throws IOException {
        Path arpa = folder.resolve("language.arpa.gz");
        Path words = folder.resolve("lexicon.txt.gz");
        LanguageModel language = ModelText.parse(Files.newInputStream(arpa), arpa.toString(), LanguageModel::new);
        Lexicon lexicon = ModelText.parse(
                Files.newInputStream(words),
                words.toString(),
                lines -> new Lexicon(lines, acoustic.phones(), language));
        return new StreamingModels(acoustic, lexicon, language, confidence);
    }
}
