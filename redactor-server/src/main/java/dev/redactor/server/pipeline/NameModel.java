package dev.redactor.server.pipeline;

import dev.redactor.nlu.names.NameTagger;
import java.io.IOException;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** Where the tagger of names and cities comes from. Only commands that mask names load it. */
public final class NameModel {
    private NameModel() {}

    /** The tagger in {@code folder}, or the shipped one for null. */
    public static NameTagger load(@Nullable Path folder) throws IOException {
        return NameTagger.load(
                folder != null ? folder : Path.of(System.getProperty("redactor.home", "."), "models", "names"));
    }
}
