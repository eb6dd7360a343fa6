package dev.redactor.server.pipeline;

import dev.redactor.asr.Loading;
import dev.redactor.asr.StreamingModels;
import dev.redactor.asr.confidence.ConfidenceNetwork;
import dev.redactor.asr.look.DigitReader;
import dev.redactor.asr.look.PhoneNetwork;
import dev.redactor.asr.phrase.Moonshine;
import dev.redactor.asr.phrase.PhraseAudio;
import dev.redactor.asr.phrase.PhraseModelFiles;
import dev.redactor.asr.phrase.PhraseRecogniser;
import dev.redactor.asr.phrase.Vosk;
import dev.redactor.core.BadInputException;
import dev.redactor.core.dialogue.CueClassifier;
import dev.redactor.core.evidence.PhraseReading;
import dev.redactor.core.values.NumberReader;
import dev.redactor.nlu.cues.LogisticCues;
import dev.redactor.nlu.numbers.SpokenNumbers;
import dev.redactor.server.config.Config;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Everything that is loaded once and shared by all calls. */
public record Models(
        StreamingModels streaming,
        DigitReader digits,
        CueClassifier cues,
        NumberReader numbers,
        @Nullable PhraseRecogniser phrases) {
    private static final Logger LOG = LoggerFactory.getLogger(Models.class);

    public static Models load(Config config) throws IOException {
        StreamingModels streaming = StreamingModels.load(config.modelFolder());
        try (Loading<Models> rest = new Loading<>(() -> around(streaming, config.modelFolder()))) {
            PhraseRecogniser phrases = recogniser(config.phraseModel(), streaming);
            return rest.await().with(phrases);
        }
    }

    public static Models withoutPhrases(Config config) throws IOException {
        return around(StreamingModels.load(config.modelFolder()), config.modelFolder());
    }

    /** {@code source} is the setting models.phrase. */
    public Models withPhrases(String source) throws IOException {
        return with(recogniser(source, streaming));
    }

    /** Never throws: a phrase that cannot be read clears nothing. */
    public PhraseReading read(PhraseAudio audio) {
        try {
            if (!audio.candidates().isEmpty()) {
                return PhraseReading.looked(digits.read(audio.samples(), audio.candidates()));
            }
            return phrases == null ? PhraseReading.NO_MODEL : phrases.read(audio.samples());
        } catch (RuntimeException e) {
            LOG.error("The phrase recogniser failed: {}", BadInputException.explain(e));
            return PhraseReading.FAILED;
        }
    }

    private Models with(@Nullable PhraseRecogniser recogniser) {
        return new Models(streaming, digits, cues, numbers, recogniser);
    }

    private static Models around(StreamingModels streaming, Path folder) throws IOException {
        return new Models(
                streaming,
                digitReader(folder, streaming),
                LogisticCues.load(folder),
                new SpokenNumbers(Clock.systemUTC()),
                null);
    }

    private static @Nullable PhraseRecogniser recogniser(String source, StreamingModels streaming) throws IOException {
        if (source.equals("none")) {
            LOG.warn("No phrase model: every number is masked, and so is all of the caller's speech after a cue");
            return null;
        }
        Path folder = source.equals("download")
                ? PhraseModelFiles.fetch(PhraseModelFiles.HUB, cache(), LOG::info)
                : Path.of(source);
        return Vosk.isModel(folder)
                ? new Vosk(folder, streaming.language())
                : new Moonshine(folder, streaming.language());
    }

    /** The second look does not depend on a site's words, so a folder without one borrows the shipped one. */
    private static DigitReader digitReader(Path folder, StreamingModels streaming) throws IOException {
        Path source = Files.exists(folder.resolve(PhoneNetwork.FILE)) ? folder : Config.shippedModels();
        return new DigitReader(
                new PhoneNetwork(
                        source.resolve(PhoneNetwork.FILE), streaming.acoustic().phones()),
                streaming.lexicon(),
                new ConfidenceNetwork(source.resolve(ConfidenceNetwork.FILE)));
    }

    public static Path cache() {
        String base = System.getenv().getOrDefault("XDG_CACHE_HOME", "");
        return (base.isEmpty() ? Path.of(System.getProperty("user.home"), ".cache") : Path.of(base))
                .resolve("redactor/moonshine-tiny");
    }
}
