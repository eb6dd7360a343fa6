package dev.redactor.server.replay;

import dev.redactor.core.values.Capture;
import dev.redactor.media.files.Recording;
import dev.redactor.server.webhook.CallLabel;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.List;

/** Writes what the agent heard and what was captured, once a recording is over. */
public final class ReplayFiles implements ReplayedCall.Listener {
    static final String HEARD = ".heard.wav";

    private final Path folder;
    private final String name;
    private final boolean withValues;
    private final List<short[]> heard = new ArrayList<>();
    private final StringBuilder captures = new StringBuilder();

    public ReplayFiles(Path folder, String name, boolean withValues) {
        this.folder = folder;
        this.name = name;
        this.withValues = withValues;
    }

    @Override
    public void heard(short[] samples, int frame) {
        heard.add(samples);
    }

    @Override
    public void captured(Capture capture, int frame) {
        var data = new CallLabel(name, "", "").describe(capture);
        captures.append(withValues ? data : data.put("value", "")).append('\n');
    }

    @Override
    public void finished() throws IOException {
        // A temporary file is readable by its owner alone, and the move leaves no half-written result.
        Path partial = Files.createTempFile(folder, ".replay", ".partial");
        Recording.writeMono(heard, partial);
        Files.move(partial, folder.resolve(name + HEARD), StandardCopyOption.ATOMIC_MOVE);
        partial = Files.writeString(Files.createTempFile(folder, ".replay", ".partial"), captures);
        Files.move(partial, folder.resolve(name + ".captures.jsonl"), StandardCopyOption.ATOMIC_MOVE);
        heard.clear();
    }
}
