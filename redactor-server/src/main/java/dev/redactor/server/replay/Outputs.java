package dev.redactor.server.replay;

import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.WRITE;

import dev.redactor.core.BadInputException;
import java.io.Closeable;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/**
 * The results of one input. They are written under hidden names, readable by their owner alone, and get their own
 * names only when all are whole. What a killed run leaves is overwritten by the next.
 */
public final class Outputs implements Closeable {
    private static final Set<Path> UNFINISHED = ConcurrentHashMap.newKeySet();

    static {
        Runtime.getRuntime()
                .addShutdownHook(new Thread(
                        () -> UNFINISHED.forEach(draft -> draft.toFile().delete())));
    }

    private record Draft(Path path, FileChannel lock) {}

    private final Map<Path, Draft> drafts = new LinkedHashMap<>();

    /** An empty file to write, which {@link #publish} turns into {@code result}. */
    public Path draft(Path result) throws IOException {
        Path path = result.toAbsolutePath().resolveSibling("." + result.getFileName() + ".partial");
        Files.createDirectories(path.getParent());
        FileChannel lock = FileChannel.open(
                path,
                Set.of(CREATE, WRITE, LinkOption.NOFOLLOW_LINKS),
                PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rw-------")));
        if (lock.tryLock() == null) {
            lock.close();
            throw new BadInputException("another run is writing " + result);
        }
        drafts.put(result, new Draft(path, lock));
        UNFINISHED.add(path);
        lock.truncate(0);
        return path;
    }

    /** The first draft is published last, so its presence shows that the others are there too. */
    public void publish() throws IOException {
        Path[] results = drafts.keySet().toArray(Path[]::new);
        Draft[] finished = drafts.values().toArray(Draft[]::new);
        for (Draft draft : finished) {
            draft.lock().force(false); // Or a power cut could leave a name with nothing behind it.
        }
        Files.deleteIfExists(results[0]);
        for (int i = results.length - 1; i >= 0; i--) {
            Files.move(finished[i].path(), results[i], StandardCopyOption.ATOMIC_MOVE);
            UNFINISHED.remove(finished[i].path());
        }
    }

    /** Discards whatever was not published. */
    @Override
    public void close() throws IOException {
        for (Draft draft : drafts.values()) {
            if (UNFINISHED.remove(draft.path())) {
                Files.deleteIfExists(draft.path());
            }
            draft.lock().close();
        }
        drafts.clear();
    }
}
