package dev.redactor.train;

import dev.redactor.asr.FolderFormat;
import dev.redactor.asr.decoder.LanguageModel;
import dev.redactor.asr.decoder.Lexicon;
import dev.redactor.nlu.cues.LogisticCues;
import dev.redactor.train.corpus.Dialogues;
import dev.redactor.train.corpus.Pronunciations;
import dev.redactor.train.corpus.Turn;
import dev.redactor.train.cues.CueExamples;
import dev.redactor.train.cues.CueTrainer;
import dev.redactor.train.cues.Mishearing;
import dev.redactor.train.language.KneserNey;
import dev.redactor.train.language.Sentences;
import dev.redactor.train.site.Transcripts;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Fits the text models from nothing, as the recipe does for the shipped ones. */
final class GeneralModels {
    private static final int ORDER = 3;
    private static final int FEWEST_TRIGRAM_SIGHTINGS = 2;
    private static final int HELD_OUT_ONE_IN = 20;
    /** The public dialogues are mostly turns that cue nothing. */
    private static final double PUBLIC_PLAIN_SHARE = 0.3;

    private GeneralModels() {}

    static void fit(Path labelled, @Nullable Path publicText, Path dictionaryFile, Path out) throws IOException {
        Pronunciations dictionary = new Pronunciations(Transcripts.lines(dictionaryFile));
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
        ModelFolder.write(
                Files.createDirectories(out).resolve(LanguageModel.FILE),
                new KneserNey(Sentences.of(turns, vocabulary), ORDER, FEWEST_TRIGRAM_SIGHTINGS).arpa());
        ModelFolder.write(
                out.resolve(Lexicon.FILE),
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
        ModelFolder.write(out.resolve(LogisticCues.FILE), weights);
        // These belonged to the models that have just been replaced.
        Files.deleteIfExists(out.resolve(LogisticCues.SITE_FILE));
        Files.deleteIfExists(out.resolve(LanguageModel.GENERAL_FILE));
        FolderFormat.stamp(out);
        double accuracy = CueTrainer.accuracy(new LogisticCues(weights.stream()), examples.subList(0, heldOut));
        System.out.printf(Locale.ROOT, "Classifier: %.1f%% right on %d held-out turns%n", 100 * accuracy, heldOut);
    }
}
