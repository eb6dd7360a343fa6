package dev.redactor.server.replay;

import dev.redactor.core.BadInputException;
import dev.redactor.media.files.Recording;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;

/** Finds the recordings that command-line paths name. */
public final class Recordings {
    private Recordings() {}

    /** By name, which is the file's without its extension. In a folder, files that are not audio are ignored. */
    public static Map<String, Path> in(List<Path> paths) throws IOException {
        Map<String, Path> found = new TreeMap<>();
        for (Path path : paths) {
            for (Path file : filesOf(path)) {
                Path twin = found.put(file.getFileName().toString().replaceFirst("\\.[^.]*$", ""), file);
                if (twin != null && !Files.isSameFile(twin, file)) {
                    throw new BadInputException(
                            twin + " and " + file + " have the same name, so their results would collide");
                }
            }
        }
        return found;
    }

    private static List<Path> filesOf(Path path) throws IOException {
        if (!Files.exists(path)) {
            throw new NoSuchFileException(path.toString());
        }
        if (!Files.isDirectory(path)) {
            return List.of(path);
        }
        try (Stream<Path> entries = Files.list(path)) {
            List<Path> files = entries.filter(Recording::isAudio)
                    .filter(file -> !file.toString().endsWith(ReplayFiles.HEARD))
                    .toList();
            if (files.isEmpty()) {
                throw new BadInputException(path + ": no recordings in this folder");
            }
            return files;
        }
    }
}
