package dev.redactor.train;

import ai.onnxruntime.OrtException;
import dev.redactor.core.BadInputException;
import dev.redactor.train.language.SiteLanguage;
import dev.redactor.train.site.Site;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

@Command(
        name = "redactor train",
        sortOptions = false,
        customSynopsis = {
            "redactor train [--corrected PATH...] [--automatic PATH...] [OPTIONS] --out DIR",
            "   or: redactor train --dialogues FILE [--public DIR] --dictionary FILE --out DIR"
        },
        mixinStandardHelpOptions = true,
        description = {
            "Adapts the models to a site's masked transcripts, and prints before and after on held-out calls. A PATH is"
                    + " NAME.transcript.json as redact writes it, NAME.txt, or a folder of them. See docs/adapting.md.",
            "With --dialogues, it fits the text models from nothing instead."
        })
public final class Train implements Callable<Integer> {
    @Spec
    private CommandSpec spec;

    @Option(
            names = "--corrected",
            arity = "1..*",
            paramLabel = "PATH",
            description = "Transcripts that people checked.")
    private List<Path> corrected = new ArrayList<>();

    @Option(
            names = "--automatic",
            arity = "1..*",
            paramLabel = "PATH",
            description = "Transcripts that nobody checked.")
    private List<Path> automatic = new ArrayList<>();

    @Option(names = "--out", required = true, paramLabel = "DIR", description = "The model folder to write.")
    private Path out;

    @Option(
            names = "--base",
            paramLabel = "DIR",
            description = "The model folder to start from. Default: the shipped one.")
    private Path base = Path.of(System.getProperty("redactor.home", "."), "models");

    @Option(names = "--dictionary", paramLabel = "FILE", description = "Pronunciations, in CMUdict's layout.")
    private @Nullable Path dictionary;

    @Option(names = "--arpa", paramLabel = "FILE", description = "A further language model to interpolate.")
    private @Nullable Path arpa;

    @Option(names = "--order", paramLabel = "N", description = "The longest n-gram, 1 to 6. Default: ${DEFAULT-VALUE}.")
    private int order = 4;

    @Option(names = "--dialogues", paramLabel = "FILE", description = "Labelled dialogues, as JSON Lines.")
    private @Nullable Path dialogues;

    @Option(names = "--public", paramLabel = "DIR", description = "A folder with star/ and multidogo/.")
    private @Nullable Path publicText;

    public static void main(String[] args) {
        CommandLine command = new CommandLine(new Train())
                .setParameterExceptionHandler((failure, unused) -> refuse(failure.getMessage(), 2))
                .setExecutionExceptionHandler(
                        (failure, unused, parsed) -> refuse(BadInputException.explain(failure), 1));
        System.exit(command.execute(args));
    }

    private static int refuse(@Nullable String reason, int status) {
        System.err.println("redactor: " + reason);
        return status;
    }

    @Override
    public Integer call() throws IOException, OrtException {
        if (dialogues == null) {
            adapt();
            return 0;
        }
        if (dictionary == null) {
            throw misuse("--dialogues needs --dictionary");
        }
        if (Stream.of("--corrected", "--automatic", "--base", "--arpa", "--order")
                .anyMatch(spec.commandLine().getParseResult()::hasMatchedOption)) {
            throw misuse("--dialogues goes only with --public, --dictionary and --out");
        }
        GeneralModels.fit(dialogues, publicText, dictionary, out);
        return 0;
    }

    private void adapt() throws IOException, OrtException {
        if (corrected.isEmpty() && automatic.isEmpty()) {
            throw misuse("name some transcripts with --corrected or --automatic; see train --help");
        }
        if (publicText != null) {
            throw misuse("--public goes only with --dialogues");
        }
        if (order < 1 || order > SiteLanguage.HIGHEST_ORDER) {
            throw misuse("--order must be from 1 to " + SiteLanguage.HIGHEST_ORDER);
        }
        try (ModelFolder folder = new ModelFolder(out)) {
            Site site = Site.read(corrected, automatic, System.out::println);
            new Adaptation(base, dictionary, arpa, order, System.out::println).run(site, folder);
        }
        System.out.println("\nTo use it, set models.folder to " + out.toAbsolutePath());
    }

    private ParameterException misuse(String reason) {
        return new ParameterException(spec.commandLine(), reason);
    }
}
