package dev.redactor.train;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.redactor.core.BadInputException;
import dev.redactor.nlu.cues.LogisticCues;
import dev.redactor.train.corpus.Dialogues;
import dev.redactor.train.corpus.Pronunciations;
import dev.redactor.train.corpus.Turn;
import dev.redactor.train.cues.CueExamples;
import dev.redactor.train.cues.CueTrainer;
import dev.redactor.train.cues.Mishearing;
import dev.redactor.train.language.KneserNey;
import dev.redactor.train.language.Sentences;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import java.util.zip.GZIPOutputStream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** Fits the text models from dialogues. */
@Command(
        name = "redactor train",
        mixinStandardHelpOptions = true,
        description = "Fits the cue classifier, the language model and the lexicon from dialogues.")
public final class Train implements Callable<Integer> {
    private static final int ORDER = 3;
    private static final int FEWEST_TRIGRAM_SIGHTINGS = 2;
    private static final int HELD_OUT_ONE_IN = 20;
    /** The public dialogues are mostly turns that cue nothing. */
    private static final double PUBLIC_PLAIN_SHARE = 0.3;

    @Option(
            names = "--dialogues",
            required = true,
            paramLabel = "FILE",
            description = "Labelled dialogues, as JSON Lines.")
    private Path labelled;

    @Option(names = "--public", paramLabel = "DIR", description = "A folder with star/ and multidogo/.")
    private @Nullable Path publicText;

    @Option(names = "--dictionary", required = true, paramLabel = "FILE", description = "Pronunciations.")
    private Path dictionaryFile;

    @Option(names = "--out", required = true, paramLabel = "DIR", description = "The model folder to write to.")
    private Path out;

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
    public Integer call() throws IOException {
        Pronunciations dictionary = new Pronunciations(Files.readAllLines(dictionaryFile));
        List<List<Turn>> own = Dialogues.generated(labelled);
        List<List<Turn>> others = new ArrayList<>();
        if (publicText != null) {
            others.addAll(Dialogues.star(publicText.resolve("star")));
            others.addAll(Dialogues.multidogo(publicText.resolve("multidogo")));
        }
        List<Turn> turns = Stream.of(own, others)
                .flatMap(List::stream)
                .flatMap(List::stream)
                .toList();
        Set<String> vocabulary = Sentences.vocabulary(turns, dictionary);
        write(
                "language.arpa.gz",
                new KneserNey(Sentences.of(turns, vocabulary), ORDER, FEWEST_TRIGRAM_SIGHTINGS).arpa());
        write(
                "lexicon.txt.gz",
                vocabulary.stream()
                        .flatMap(word -> dictionary.of(word).stream().map(phones -> word + " " + phones))
                        .toList());
        System.out.println("Language model: " + vocabulary.size() + " words");

        CueExamples collector = new CueExamples(new Mishearing(vocabulary, dictionary));
        List<CueExamples.Example> examples = new ArrayList<>(collector.of(own, 1));
        examples.addAll(collector.of(others, PUBLIC_PLAIN_SHARE));
        Collections.shuffle(examples, new Random(4));
        int heldOut = examples.size() / HELD_OUT_ONE_IN;
        List<String> weights = CueTrainer.fit(examples.subList(heldOut, examples.size()));
        write(LogisticCues.FILE, weights);
        double accuracy = CueTrainer.accuracy(new LogisticCues(weights.stream()), examples.subList(0, heldOut));
        System.out.printf(Locale.ROOT, "Classifier: %.1f%% right on %d held-out turns%n", 100 * accuracy, heldOut);
        return 0;
    }

    private void write(String name, List<String> lines) throws IOException {
        try (OutputStream gzip = new GZIPOutputStream(
                Files.newOutputStream(Files.createDirectories(out).resolve(name)))) {
            gzip.write((String.join("\n", lines) + "\n").getBytes(UTF_8));
        }
    }
}
