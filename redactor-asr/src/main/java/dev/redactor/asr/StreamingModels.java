package dev.redactor.asr;

import dev.redactor.asr.acoustic.AcousticModel;
import dev.redactor.asr.confidence.ConfidenceNetwork;
import dev.redactor.asr.confidence.WordFeatures;
import dev.redactor.asr.decoder.LanguageModel;
import dev.redactor.asr.decoder.Lexicon;
import dev.redactor.core.evidence.ModelText;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.function.Function;

/** The parts of the streaming recogniser that all calls share. */
public record StreamingModels(
        AcousticModel acoustic,
        Lexicon lexicon,
        LanguageModel language,
        Function<List<WordFeatures>, float[]> confidence) {
    public static StreamingModels load(Path folder) throws IOException {
        StreamingModels models = load(folder, words -> new float[words.size()]);
        return new StreamingModels(
                models.acoustic,
                models.lexicon,
                models.language,
                new ConfidenceNetwork(folder.resolve("confidence.onnx")));
    }

    public static StreamingModels load(Path folder, Function<List<WordFeatures>, float[]> confidence)
            throws IOException {
        FolderFormat.check(folder);
        Path arpa = folder.resolve(LanguageModel.FILE);
        Path words = folder.resolve(Lexicon.FILE);
        InputStream arpaBytes = Files.newInputStream(arpa);
        // Read while ONNX Runtime starts, which takes as long.
        CompletableFuture<LanguageModel> reading =
                CompletableFuture.supplyAsync(() -> ModelText.parse(arpaBytes, arpa.toString(), LanguageModel::new));
        AcousticModel acoustic = new AcousticModel(folder.resolve("streaming.onnx"));
        LanguageModel language = awaited(reading);
        Lexicon lexicon = ModelText.parse(
                Files.newInputStream(words),
                words.toString(),
                lines -> new Lexicon(lines, acoustic.phones(), language));
        return new StreamingModels(acoustic, lexicon, language, confidence);
    }

    private static LanguageModel awaited(CompletableFuture<LanguageModel> reading) {
        try {
            return reading.join();
        } catch (CompletionException e) {
            throw e.getCause() instanceof RuntimeException failure ? failure : e;
        }
    }
}
