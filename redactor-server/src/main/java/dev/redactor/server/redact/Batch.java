package dev.redactor.server.redact;

import ai.onnxruntime.OrtException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.redactor.core.BadInputException;
import dev.redactor.server.replay.Outputs;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.Function;

/** Redacts many files at once. One that fails does not stop the others, and one that is already done is passed over. */
public final class Batch {
    /** Writes one input's results, apart from its summary. */
    public interface Job {
        void run(Input input, Outputs outputs, Summary summary) throws IOException, OrtException;
    }

    private final Path out;
    private final Map<String, ?> options;

    /** A result is redone if it was made with other {@code options}. */
    public Batch(Path out, Map<String, ?> options) {
        this.out = out;
        this.options = options;
    }

    public boolean isDone(Input input) {
        try {
            return Summary.describes(input.summary(out), source(input))
                    && input.results(out).stream().allMatch(Files::isRegularFile);
        } catch (IOException | InvalidPathException e) {
            return false; // Redacting it will name the cause.
        }
    }

    public void run(List<Input> inputs, Function<Input, Job> jobs, int threads, Progress progress) {
        ExecutorService workers = Executors.newFixedThreadPool(threads);
        try {
            inputs.stream()
                    .map(input -> CompletableFuture.runAsync(() -> redact(input, jobs.apply(input), progress), workers))
                    .toList()
                    .forEach(CompletableFuture::join);
        } finally {
            workers.shutdownNow();
        }
    }

    private void redact(Input input, Job job, Progress progress) {
        try (Outputs outputs = new Outputs()) {
            Map<String, Integer> counts;
            JsonNode source = source(input);
            try (Summary summary = new Summary(outputs.draft(input.summary(out)), source)) {
                job.run(input, outputs, summary);
                counts = summary.finish();
            }
            // Audio is read twice, and what was added in between would be copied without having been heard.
            if (!source.equals(source(input))) {
                throw new BadInputException("it changed while it was being redacted");
            }
            outputs.publish();
            progress.redacted(input, counts);
        } catch (InvalidPathException e) {
            progress.failed(input, "this locale cannot spell its name; set LC_ALL=C.UTF-8");
        } catch (IOException | OrtException | RuntimeException e) {
            Throwable cause = e instanceof UncheckedIOException && e.getCause() != null ? e.getCause() : e;
            progress.failed(input, BadInputException.explain(cause));
        }
    }

    private JsonNode source(Input input) throws IOException {
        ObjectNode source = JsonList.object()
                .put("file", input.file().getFileName().toString())
                .put("bytes", Files.size(input.file()))
                .put("modified", Files.getLastModifiedTime(input.file()).toString());
        return source.set("options", JsonList.JSON.valueToTree(options));
    }
}
