package dev.redactor.it.benchmark;

import dev.redactor.core.BadInputException;
import dev.redactor.it.Program;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "src-it/benchmark",
        description = "Measure Redactor, stock Moonshine and rtpengine on the same calls, and print a Markdown table.")
public final class Benchmark implements Callable<Integer> {
    private static final Path SHARED_CALLS = Program.HOME.resolveSibling("shared/data/calls");

    enum Part {
        start,
        live,
        moonshine,
        rtpengine,
        replay,
        control
    }

    @Parameters(paramLabel = "PART", description = "Any of ${COMPLETION-CANDIDATES}. All of them by default.")
    private Set<Part> parts = EnumSet.allOf(Part.class);

    @Option(
            names = "--calls",
            paramLabel = "DIR",
            description =
                    "Labelled calls; see docs/accuracy.md. By default ../shared/data/calls, or else the demo call.")
    private Path source = Files.isDirectory(SHARED_CALLS) ? SHARED_CALLS : null;

    @Option(
            names = "--at-once",
            paramLabel = "N",
            description = "How many calls; the recordings repeat to fill it. ${DEFAULT-VALUE} by default.")
    private int atOnce = 100;

    @Option(
            names = {"-h", "--help"},
            usageHelp = true,
            description = "Show this help.")
    boolean help;

    public static void main(String[] args) {
        System.exit(new CommandLine(new Benchmark())
                .setExecutionExceptionHandler((failure, command, parsed) -> {
                    if (!(failure instanceof BadInputException || failure instanceof IOException)) {
                        throw failure;
                    }
                    System.err.println("benchmark: " + BadInputException.explain(failure));
                    return 1;
                })
                .execute(args));
    }

    @Override
    public Integer call() throws Exception {
        if (atOnce < 1) {
            throw new BadInputException("--at-once must be at least 1");
        }
        Path folder = Files.createTempDirectory("redactor-benchmark");
        Table table = new Table();
        try {
            List<LabelledCall> recordings =
                    source == null ? List.of(LabelledCall.demo(folder)) : LabelledCall.in(source, atOnce);
            List<LabelledCall> calls = IntStream.range(0, atOnce)
                    .mapToObj(i -> recordings.get(i % recordings.size()))
                    .toList();
            table.add(
                    "Calls",
                    "%d at once, from %d recordings; %.0f s of audio; %d cores",
                    atOnce,
                    recordings.size(),
                    LabelledCall.seconds(calls),
                    Runtime.getRuntime().availableProcessors());
            for (Part part : parts) {
                System.err.println("Measuring " + part + "...");
                switch (part) {
                    case start -> StartUp.measure(folder, table);
                    case live -> LiveNode.measure(calls, folder, table);
                    case moonshine -> MoonshineAlone.measure(calls, table);
                    case rtpengine -> Rtpengine.measure(calls, folder, table);
                    case replay -> ReplayScaling.measure(calls, folder, table);
                    case control -> ControlTimes.measure(folder, table);
                }
            }
        } finally {
            System.out.print(table.markdown());
            try (Stream<Path> files = Files.walk(folder)) {
                files.sorted(Comparator.reverseOrder())
                        .forEach(file -> file.toFile().delete());
            }
        }
        return 0;
    }
}
