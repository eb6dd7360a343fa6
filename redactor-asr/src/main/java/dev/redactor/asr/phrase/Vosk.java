package dev.redactor.asr.phrase;

import com.fasterxml.jackson.databind.ObjectMapper;
import com.sun.jna.Function;
import com.sun.jna.NativeLibrary;
import dev.redactor.asr.decoder.LanguageModel;
import dev.redactor.core.BadInputException;
import dev.redactor.core.Frames;
import dev.redactor.core.evidence.PhraseReading;
import dev.redactor.core.evidence.Text;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.ShortBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.vosk.LibVosk;
import org.vosk.Model;
import org.vosk.Recognizer;

/** A phrase recogniser on the user's own Vosk model. Any number of threads may use it at once. */
public final class Vosk implements PhraseRecogniser {
    /** Kaldi's severities. Its messages can quote what it decodes, so only those about loading are let out. */
    private static final int LOG_ERRORS = -2;

    private static final int LOG_NOTHING = -4;
    private static final int PADDING_SAMPLES = 10 * Frames.SAMPLES;
    private static final float PEAK = 0.7f * Short.MAX_VALUE;

    /** Flite's voice rms, at 8 kHz in 16 bits, high byte first. */
    private static final String TEST_SPEECH = "one-to-five.pcm";

    private static final List<String> TEST_WORDS = List.of("one", "two", "three", "four", "five");
    private static final double LEAST_SHARE_OF_TEST_WORDS = 0.4;

    private final ObjectMapper json = new ObjectMapper();
    private final LanguageModel language;
    private final Function acceptWaveform;
    private final Model model;

    public Vosk(Path folder, LanguageModel language) throws IOException {
        if (!isModel(folder)) {
            throw new BadInputException(folder + " is not a Vosk model: am/final.mdl or conf/model.conf is missing");
        }
        this.language = language;
        try {
            LibVosk.vosk_set_log_level(LOG_ERRORS);
            // Vosk's own binding returns a boolean, in which an error looks like the end of an utterance.
            acceptWaveform = NativeLibrary.getInstance("vosk", LibVosk.class.getClassLoader())
                    .getFunction("vosk_recognizer_accept_waveform_f");
        } catch (LinkageError e) {
            throw new BadInputException(
                    "Vosk's native library does not load. It needs x86-64, and a temporary folder that allows programs",
                    e);
        }
        model = open(folder);
        if (read(testSpeech()).shareAmong(TEST_WORDS) < LEAST_SHARE_OF_TEST_WORDS) {
            model.close();
            throw new BadInputException("the Vosk model " + folder + " does not recognise a test phrase in English");
        }
    }

    /** Whether {@code folder} has Vosk's present layout, or its older, flat one. Loads no native code. */
    public static boolean isModel(Path folder) {
        return hasFiles(folder, "am/final.mdl", "conf/model.conf") || hasFiles(folder, "final.mdl", "mfcc.conf");
    }

    private static boolean hasFiles(Path folder, String... names) {
        return Stream.of(names).map(folder::resolve).allMatch(Files::isRegularFile);
    }

    private static Model open(Path folder) {
        try {
            // Kaldi takes a name that starts with "|" for a command, and an absolute one never does.
            return new Model(folder.toAbsolutePath().toString());
        } catch (IOException e) {
            throw new BadInputException("the Vosk model " + folder + " is damaged or incomplete", e);
        } finally {
            LibVosk.vosk_set_log_level(LOG_NOTHING);
        }
    }

    static float[] testSpeech() throws IOException {
        try (InputStream resource = Objects.requireNonNull(Vosk.class.getResourceAsStream(TEST_SPEECH))) {
            ShortBuffer pcm = ByteBuffer.wrap(resource.readAllBytes()).asShortBuffer();
            float[] samples = new float[pcm.remaining()];
            for (int i = 0; i < samples.length; i++) {
                samples[i] = (float) pcm.get(i) / Short.MAX_VALUE;
            }
            return samples;
        }
    }

    @Override
    public PhraseReading read(float[] samples) {
        float[] wide = Upsampler.doubled(samples, PADDING_SAMPLES, PEAK);
        // One recogniser a phrase: none is shared by threads, grows, or carries anything from one call to another.
        try (Recognizer recogniser = new Recognizer(model, 2 * Frames.RATE)) {
            if (acceptWaveform.invokeInt(new Object[] {recogniser.getPointer(), wide, wide.length}) < 0) {
                return PhraseReading.FAILED;
            }
            List<String> words = Text.words(
                    json.readTree(recogniser.getFinalResult()).path("text").asText());
            return PhraseReading.of(words, language.fluency(words));
        } catch (IOException e) {
            // Not thrown on, because a JSON error quotes the words.
            return PhraseReading.FAILED;
        }
    }
}
