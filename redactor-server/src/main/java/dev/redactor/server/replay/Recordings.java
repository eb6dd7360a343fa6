package dev.redactor.server.replay;

import dev.redactor.core.BadInputException;
import dev.redactor.media.files.Recording;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.FileVisitOption;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Finds the recordings that command-line paths name. */
public final class Recordings {
    private Recordings() {}

    /** By name, which is the file's without its extension. In a folder, files that are not audio are ignored. */
    public static Map<String, Path> in(List<Path> paths) throws IOException {
        return in(
                paths,
                1,
                file -> Recording.isAudio(file) && !file.toString().endsWith(ReplayFiles.HEARD),
                any -> false,
                "no recordings in this folder");
    }

    /** A name begins with the subfolders that lead to its file, down to {@code depth}. */
    public static Map<String, Path> in(
            List<Path> paths, int depth, Predicate<Path> wanted, Predicate<Path> keepsExtension, String ifNone)
            throws IOException {
        Map<String, Path> found = new TreeMap<>();
        for (Path path : paths) {
            List<Path> files = filesOf(path, depth, wanted);
            if (files.isEmpty()) {
                throw new BadInputException(path + ": " + ifNone);
            }
            for (Path file : files) {
                String name = (file.equals(path) ? file.getFileName() : path.relativize(file)).toString();
                Path twin = found.put(keepsExtension.test(file) ? name : name.replaceFirst("\\.[^./]*$", ""), file);
                if (twin != null && !Files.isSameFile(twin, file)) {
                    throw new BadInputException(
                            twin + " and " + file + " have the same name, so their results would collide");
                }
            }
        }
        return found;
    }

    private static List<Path> filesOf(Path path, int depth, Predicate<Path> wanted) throws IOException {
        if (!Files.exists(path)) {
            throw new NoSuchFileException(path.toString());
        }
        if (!Files.isDirectory(path)) {
            return List.of(path);
        }
        try (Stream<Path> entries = Files.find(
                path,
                depth,
                (file, attributes) -> !attributes.isDirectory() && wanted.test(file),
                FileVisitOption.FOLLOW_LINKS)) {
            return entries.toList();
        } catch (UncheckedIOException e) {
            throw new BadInputException(BadInputException.explain(e.getCause() == null ? e : e.getCause()), e);
        }
    }
}
