package dev.redactor.train;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.redactor.asr.decoder.LanguageModel;
import dev.redactor.core.BadInputException;
import java.io.BufferedWriter;
import java.io.IOException;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import java.util.zip.GZIPOutputStream;

/** A new model folder. It is built under another name, so that no node can load half of it. */
final class ModelFolder implements AutoCloseable {
    private final Path out;
    private final Path draft;

    ModelFolder(Path name) throws IOException {
        if (Files.exists(name) && (!Files.isDirectory(name) || !entries(name).isEmpty())) {
            throw new BadInputException(name + " is there already; name a new or empty folder");
        }
        out = Files.exists(name) ? name.toRealPath() : name.toAbsolutePath().normalize();
        draft = out.resolveSibling(
                "." + out.getFileName() + "." + ProcessHandle.current().pid());
    }

    static void write(Path file, List<String> lines) throws IOException {
        try (Writer text =
                new BufferedWriter(new OutputStreamWriter(new GZIPOutputStream(Files.newOutputStream(file)), UTF_8))) {
            for (String line : lines) {
                text.append(line).append('\n');
            }
        }
    }

    /** Starts the draft as a copy of the base, and returns it. */
    Path startFrom(Path base) throws IOException {
        copy(base, draft);
        return draft;
    }

    void finish() throws IOException {
        Files.move(draft, out, StandardCopyOption.ATOMIC_MOVE);
    }

    @Override
    public void close() throws IOException {
        if (Files.exists(draft)) {
            try (Stream<Path> files = Files.walk(draft)) {
                for (Path file : files.sorted(Comparator.reverseOrder()).toList()) {
                    Files.delete(file);
                }
            }
        }
    }

    /** The recipe and other model folders are no part of a model. The copies are writable, whatever the base is. */
    private static void copy(Path from, Path to) throws IOException {
        List<Path> entries = entries(from);
        Files.createDirectories(to);
        for (Path entry : entries) {
            String name = entry.getFileName().toString();
            if (!Files.isDirectory(entry)) {
                Files.write(to.resolve(name), Files.readAllBytes(entry));
            } else if (!name.equals("recipe")
                    && !name.startsWith(".")
                    && !Files.exists(entry.resolve(LanguageModel.FILE))) {
                copy(entry, to.resolve(name));
            }
        }
    }

    private static List<Path> entries(Path folder) throws IOException {
        try (Stream<Path> entries = Files.list(folder)) {
            return entries.toList();
        }
    }
}
