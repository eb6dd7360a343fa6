package dev.redactor.server.redact;

import dev.redactor.core.Frames;
import java.io.PrintStream;
import java.time.Duration;
import java.util.Locale;
import java.util.Map;
import java.util.function.Consumer;

/** Tells the user how a batch is going: a line for each file, and one now and then during a long one. */
public final class Progress {
    private static final Duration LONGEST_SILENCE = Duration.ofSeconds(10);

    private final int total;
    private final PrintStream out;
    private final Consumer<String> complaints;
    private int redacted;
    private int failed;
    private long lastLineNanos = System.nanoTime();

    public Progress(int total, PrintStream out, Consumer<String> complaints) {
        this.total = total;
        this.out = out;
        this.complaints = complaints;
    }

    public synchronized int redacted() {
        return redacted;
    }

    public synchronized void reached(Input input, int frame) {
        if (System.nanoTime() - lastLineNanos > LONGEST_SILENCE.toNanos()) {
            int seconds = frame / Frames.ofMs(1000);
            say(input, String.format(Locale.ROOT, "at %d:%02d", seconds / 60, seconds % 60));
        }
    }

    synchronized void redacted(Input input, Map<String, Integer> counts) {
        redacted++;
        say(input, counts.isEmpty() ? "nothing masked" : "masked " + String.join(", ", counts.keySet()));
    }

    synchronized void failed(Input input, String reason) {
        failed++;
        complaints.accept(reason.contains(input.file().toString()) ? reason : input.file() + ": " + reason);
    }

    private void say(Input input, String news) {
        lastLineNanos = System.nanoTime();
        out.println("[" + (redacted + failed) + "/" + total + "] " + input.name() + ": " + news);
    }
}
