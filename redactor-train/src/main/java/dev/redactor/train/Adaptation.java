package dev.redactor.train;

import static java.nio.charset.StandardCharsets.UTF_8;

import ai.onnxruntime.OrtException;
import dev.redactor.asr.FolderFormat;
import dev.redactor.asr.StreamingModels;
import dev.redactor.asr.decoder.LanguageModel;
import dev.redactor.asr.decoder.Lexicon;
import dev.redactor.core.BadInputException;
import dev.redactor.core.evidence.ModelText;
import dev.redactor.nlu.cues.LogisticCues;
import dev.redactor.train.corpus.Pronunciations;
import dev.redactor.train.cues.Mishearing;
import dev.redactor.train.cues.SiteCues;
import dev.redactor.train.cues.WeightTable;
import dev.redactor.train.language.SiteLanguage;
import dev.redactor.train.site.Site;
import dev.redactor.train.site.Transcripts;
import dev.redactor.train.spelling.SiteLexicon;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import java.util.zip.GZIPInputStream;
import java.util.zip.ZipException;
import org.jspecify.annotations.Nullable;

/**
 * Turns a base model folder and a site's calls into a new model folder.
 *
 * @param arpa a language model of the site's own
 */
record Adaptation(Path base, @Nullable Path dictionary, @Nullable Path arpa, int order, Consumer<String> out) {
    void run(Site site, ModelFolder folder) throws IOException, OrtException {
        StreamingModels before = StreamingModels.load(base);
        LogisticCues baseCues = LogisticCues.load(base);
        Path baseWords = base.resolve(Lexicon.FILE);
        Pronunciations known = ModelText.parse(
                Files.newInputStream(baseWords), baseWords.toString(), lines -> new Pronunciations(lines.toList()));
        SiteLexicon lexicon = new SiteLexicon(known, ownWords(before.acoustic().phones()));
        SiteLanguage language =
                new SiteLanguage(before.language(), arpa == null ? null : ownModel(arpa), site, lexicon);
        Set<String> words = language.vocabulary();
        out.accept(String.format(
                Locale.ROOT,
                "Learning from %,d corrected and %,d automatic calls. Holding out %,d %s.",
                site.corrected().size(),
                site.automatic().size(),
                site.heldOut().size(),
                site.heldOutIsCorrected() ? "corrected" : "automatic, whose own errors blur the figures"));
        out.accept(String.format(
                Locale.ROOT,
                "Vocabulary: %,d words, of which %,d are new and %,d pronounced from their spelling.",
                words.size(),
                words.stream().filter(word -> !lexicon.knows(word)).count(),
                words.stream().filter(lexicon::isGuessed).count()));
        List<String> pronounced = lexicon.lines(words);
        SiteCues cues = new SiteCues(baseCues, site, new Mishearing(words, new Pronunciations(pronounced)), out);
        List<String> mixture = language.arpa(order, out);

        Path draft = folder.startFrom(base);
        FolderFormat.stamp(draft);
        if (!Files.exists(draft.resolve(LanguageModel.GENERAL_FILE))) {
            Files.move(draft.resolve(LanguageModel.FILE), draft.resolve(LanguageModel.GENERAL_FILE));
        }
        ModelFolder.write(draft.resolve(LanguageModel.FILE), mixture);
        ModelFolder.write(draft.resolve(Lexicon.FILE), pronounced);
        ModelFolder.write(
                draft.resolve(LogisticCues.SITE_FILE),
                WeightTable.lines(cues.chosen().classifier().site()));
        StreamingModels after = StreamingModels.load(draft);
        folder.finish();

        Comparison comparison = new Comparison(site.heldOut(), out);
        comparison.classifiers(cues);
        comparison.recognisers(before, after);
    }

    private Pronunciations ownWords(List<String> phones) throws IOException {
        List<String> lines = dictionary == null ? List.of() : Transcripts.lines(dictionary);
        Pronunciations own = new Pronunciations(lines);
        for (String word : own.words()) {
            if (!own.of(word).stream().allMatch(each -> phones.containsAll(List.of(each.split(" ", -1))))) {
                throw new BadInputException(
                        dictionary + ": \"" + word + "\" has a phone that is not one of " + String.join(" ", phones));
            }
        }
        return own;
    }

    private static LanguageModel ownModel(Path file) throws IOException {
        AtomicInteger lineNumber = new AtomicInteger();
        try (InputStream bytes = Files.newInputStream(file);
                BufferedReader text = new BufferedReader(new InputStreamReader(
                        file.toString().endsWith(".gz") ? new GZIPInputStream(bytes) : bytes, UTF_8))) {
            return new LanguageModel(text.lines().map(line -> {
                lineNumber.incrementAndGet();
                return line.toLowerCase(Locale.ROOT);
            }));
        } catch (IllegalArgumentException | IndexOutOfBoundsException | UncheckedIOException | ZipException e) {
            throw new BadInputException(
                    file + ", line " + lineNumber + ": not a whole language model in ARPA format", e);
        }
    }
}
