package dev.redactor.train;

import dev.redactor.asr.decoder.Lexicon;
import dev.redactor.core.evidence.ModelText;
import dev.redactor.train.corpus.Pronunciations;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** The models in models/. */
public final class Shipped {
    public static final Path FOLDER = Path.of(System.getProperty("redactor.home"), "models");

    private Shipped() {}

    public static Pronunciations words() throws IOException {
        return new Pronunciations(lines(FOLDER.resolve(Lexicon.FILE)));
    }

    public static List<String> lines(Path gzipped) throws IOException {
        return ModelText.parse(Files.newInputStream(gzipped), gzipped.toString(), Stream::toList);
    }
}
