package dev.redactor.server.commands;

import dev.redactor.server.config.Settings;
import java.io.IOException;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The option that every command shares. */
final class ConfigOption {
    @Option(names = "--config", paramLabel = "FILE", description = "A TOML file of settings; see config/redactor.toml.")
    private @Nullable Path file;

    Settings settings() throws IOException {
        return new Settings(file, System.getenv());
    }
}
