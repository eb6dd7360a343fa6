package dev.redactor.server.replay;

import static java.util.Objects.requireNonNull;

import dev.redactor.core.Frames;
import dev.redactor.core.values.Capture;
import dev.redactor.media.files.Recording;
import dev.redactor.server.webhook.CallLabel;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ShortBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Writes what the agent heard and what was captured, once a recording is over. */
public final class ReplayFiles implements ReplayedCall.Listener {
    static final String HEARD = ".heard.wav";

    private final Path folder;
    private final String name;
    private final boolean withValues;
    private final StringBuilder captures = new StringBuilder();
    /** Many long calls run at once, so their audio waits on disk. It is already masked. */
    private @Nullable FileChannel heard;

    public ReplayFiles(Path folder, String name, boolean withValues) {
        this.folder = folder;
        this.name = name;
        this.withValues = withValues;
    }

    @Override
    public void heard(short[] samples, int frame) throws IOException {
        if (heard == null) {
            heard = FileChannel.open(
                    partial(), StandardOpenOption.READ, StandardOpenOption.WRITE, StandardOpenOption.DELETE_ON_CLOSE);
        }
        ByteBuffer bytes = ByteBuffer.allocate(samples.length * Short.BYTES);
        bytes.asShortBuffer().put(samples);
        heard.write(bytes);
    }

    @Override
    public void captured(Capture capture, int frame) {
        var data = new CallLabel(name, "", "").describe(capture);
        captures.append(withValues ? data : data.put("value", "")).append('\n');
    }

    @Override
    public void finished() throws IOException {
        Path audio = partial();
        try (FileChannel spooled = requireNonNull(heard)) {
            ShortBuffer samples = spooled.map(FileChannel.MapMode.READ_ONLY, 0, spooled.size())
                    .asShortBuffer();
            List<short[]> frames = Stream.generate(() -> new short[Frames.SAMPLES])
                    .limit(samples.limit() / Frames.SAMPLES)
                    .toList();
            frames.forEach(samples::get);
            Recording.writeMono(frames, audio);
        }
        Files.move(audio, folder.resolve(name + HEARD), StandardCopyOption.ATOMIC_MOVE);
        Files.move(
                Files.writeString(partial(), captures),
                folder.resolve(name + ".captures.jsonl"),
                StandardCopyOption.ATOMIC_MOVE);
    }

    /** It is readable by its owner alone, and moving it into place leaves no half-written result. */
    private Path partial() throws IOException {
        return Files.createTempFile(folder, ".replay", ".partial");
    }
}
