package dev.redactor.server.pipeline;

import dev.redactor.asr.StreamingModels;
import dev.redactor.asr.phrase.Moonshine;
import dev.redactor.asr.phrase.PhraseAudio;
import dev.redactor.asr.phrase.PhraseModelFiles;
import dev.redactor.asr.phrase.PhraseRecogniser;
import dev.redactor.core.BadInputException;
import dev.redactor.core.dialogue.CueClassifier;
import dev.redactor.core.evidence.PhraseReading;
import dev.redactor.core.values.NumberReader;
import dev.redactor.nlu.cues.LogisticCues;
import dev.redactor.nlu.numbers.SpokenNumbers;
import dev.redactor.server.config.Config;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Clock;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Everything that is loaded once and shared by all calls. */
public record Models(
        StreamingModels streaming, CueClassifier cues, NumberReader numbers, @Nullable PhraseRecogniser phrases) {
    private static final Logger LOG = LoggerFactory.getLogger(Models.class);

    public static Models load(Config config) throws IOException {
        return withoutPhrases(config).withPhrases(config.phraseModel());
    }

    public static Models withoutPhrases(Config config) throws IOException {
        Path folder = config.modelFolder();
        return new Models(
                StreamingModels.load(folder), LogisticCues.load(folder), new SpokenNumbers(Clock.systemUTC()), null);
    }

    /** {@code source} is the setting models.phrase. */
    public Models withPhrases(String source) throws IOException {
        if (source.equals("none")) {
            LOG.warn("No phrase model: every number is masked, and so is all of the caller's speech after a cue");
            return this;
        }
        Path folder = source.equals("download")
                ? PhraseModelFiles.fetch(PhraseModelFiles.HUB, cache(), LOG::info)
                : Path.of(source);
        return new Models(streaming, cues, numbers, new Moonshine(folder, streaming.language()));
    }

    public PhraseReading read(PhraseAudio audio) {
        return read(List.of(audio)).get(0);
    }

    /** Never throws: a phrase that cannot be read clears nothing. */
    public List<PhraseReading> read(List<PhraseAudio> batch) {
        try {
            return phrases == null ? Collections.nCopies(batch.size(), PhraseReading.NO_MODEL) : phrases.read(batch);
        } catch (RuntimeException e) {
            LOG.error("The phrase recogniser failed: {}", BadInputException.explain(e));
            return Collections.nCopies(batch.size(), PhraseReading.FAILED);
        }
    }

    private static Path cache() {
        String base = System.getenv().getOrDefault("XDG_CACHE_HOME", "");
        return (base.isEmpty() ? Path.of(System.getProperty("user.home"), ".cache") : Path.of(base))
                .resolve("redactor/moonshine-tiny");
    }
}
