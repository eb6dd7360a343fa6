package dev.redactor.it.benchmark;

import dev.redactor.core.Frames;
import dev.redactor.it.Program;
import dev.redactor.media.files.Recording;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/** {@code redactor replay} with one worker and with two, by the clock, less what a single frame takes. */
final class ReplayScaling {
    /** On two cores the JIT compiler runs beside one worker but competes with two, which weighs on a short run. */
    private static final List<Integer> COPIES = List.of(1, 10);

    private ReplayScaling() {}

    static void measure(List<LabelledCall> calls, Path folder, Table table) throws IOException, InterruptedException {
        Recording.writeMono(List.of(new short[Frames.SAMPLES]), folder.resolve("frame.wav"));
        // The first run may download the phrase model, or find no file in the cache.
        double startUp = Math.min(seconds("frame.wav", 1, folder), seconds("frame.wav", 1, folder));
        for (int copies : COPIES) {
            String input = "calls-" + copies;
            Path links = Files.createDirectory(folder.resolve(input));
            for (int i = 0; i < copies * calls.size(); i++) {
                Path file = calls.get(i % calls.size()).file();
                Files.createSymbolicLink(links.resolve(i + "-" + file.getFileName()), file);
            }
            double one = copies * LabelledCall.seconds(calls) / (seconds(input, 1, folder) - startUp);
            double two = copies * LabelledCall.seconds(calls) / (seconds(input, 2, folder) - startUp);
            table.add(
                    "`replay` of " + copies * calls.size() + " calls: times real time, one worker / two",
                    "%.0f / %.0f, or %.2f times",
                    one,
                    two,
                    two / one);
        }
    }

    private static double seconds(String input, int workers, Path folder) throws IOException, InterruptedException {
        long began = System.nanoTime();
        try (Program replay = Program.redactor(
                folder, Map.of("REDACTOR_NODE_WORKERS", String.valueOf(workers)), "replay " + input + " --out heard")) {
            replay.process.waitFor();
            long nanos = System.nanoTime() - began;
            replay.succeeds();
            return nanos / 1e9;
        }
    }
}
