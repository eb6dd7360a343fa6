package dev.redactor.server.replay;

import static java.util.Objects.requireNonNull;

import dev.redactor.core.values.Capture;
import dev.redactor.media.files.WavWriter;
import dev.redactor.server.webhook.CallLabel;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** Writes what the agent heard and what was captured. */
public final class ReplayFiles implements ReplayedCall.Listener {
    static final String HEARD = ".heard.wav";

    private final Path folder;
    private final String name;
    private final boolean withValues;
    private final StringBuilder captures = new StringBuilder();
    private final Outputs outputs = new Outputs();
    private @Nullable WavWriter heard;

    public ReplayFiles(Path folder, String name, boolean withValues) {
        this.folder = folder;
        this.name = name;
        this.withValues = withValues;
    }

    @Override
    public void heard(short[] samples, int frame) throws IOException {
        if (heard == null) {
            heard = WavWriter.mono(outputs.draft(folder.resolve(name + HEARD)));
        }
        heard.write(samples);
    }

    @Override
    public void captured(Capture capture, int frame) {
        var data = new CallLabel(name, "", "").describe(capture);
        captures.append(withValues ? data : data.put("value", "")).append('\n');
    }

    @Override
    public void finished() throws IOException {
        requireNonNull(heard).finish();
        Files.writeString(outputs.draft(folder.resolve(name + ".captures.jsonl")), captures);
        outputs.publish();
    }

    @Override
    public void closed() throws IOException {
        if (heard != null) {
            heard.close();
        }
        outputs.close();
    }
}
