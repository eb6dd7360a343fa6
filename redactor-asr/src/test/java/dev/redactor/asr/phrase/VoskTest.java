package dev.redactor.asr.phrase;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeFalse;

import com.sun.jna.Platform;
import dev.redactor.asr.StreamingModels;
import dev.redactor.asr.decoder.LanguageModel;
import dev.redactor.core.BadInputException;
import dev.redactor.core.Frames;
import dev.redactor.core.evidence.PhraseReading;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class VoskTest {
    private static LanguageModel language;

    @BeforeAll
    static void loadLanguage() throws IOException {
        language = StreamingModels.load(Path.of(System.getProperty("redactor.home"), "models"))
                .language();
    }

    @Test
    void refusesAFolderWithNoModel(@TempDir Path folder) {
        assertThat(Vosk.isModel(folder)).isFalse();
        assertThatThrownBy(() -> new Vosk(folder.resolve("absent"), language))
                .isInstanceOf(BadInputException.class)
                .hasMessageContaining("absent is not a Vosk model");
    }

    @ParameterizedTest
    @ValueSource(strings = {"am/final.mdl conf/model.conf", "final.mdl mfcc.conf"})
    void survivesADamagedModelInEitherLayout(String files, @TempDir Path folder) throws IOException {
        for (String name : files.split(" ", -1)) {
            Files.createDirectories(folder.resolve(name).getParent());
            Files.createFile(folder.resolve(name));
        }

        assertThat(Vosk.isModel(folder)).isTrue();
        assertThatThrownBy(() -> new Vosk(folder, language))
                .isInstanceOf(BadInputException.class)
                .hasMessageContaining(Platform.isIntel() ? "is damaged or incomplete" : "needs x86-64");
    }

    @Nested
    @TestInstance(TestInstance.Lifecycle.PER_CLASS)
    class WithAModel {
        private final String folder = System.getenv().getOrDefault("VOSK_MODEL", "");
        private Vosk vosk;
        private float[] counting;

        @BeforeAll
        void load() throws IOException {
            if (folder.isEmpty()) {
                System.err.println("Skipping the tests of Vosk's readings: VOSK_MODEL names no model folder");
            }
            assumeFalse(folder.isEmpty());
            vosk = new Vosk(Path.of(folder), language);
            counting = Vosk.testSpeech();
        }

        @Test
        void readsSpeechAndFindsNothingInSilence() {
            List<PhraseReading> readings = Stream.of(new float[Frames.RATE], counting, new float[0])
                    .map(vosk::read)
                    .toList();

            assertThat(readings).extracting(PhraseReading::status).containsOnly(PhraseReading.Status.READ);
            assertThat(readings.get(0).words()).isEmpty();
            assertThat(readings.get(1).words()).containsExactly("one", "two", "three", "four", "five");
            assertThat(readings.get(1).fluency())
                    .isEqualTo(language.fluency(readings.get(1).words()));
            assertThat(readings.get(2).words()).isEmpty();
        }

        @Test
        void keepsTheWordsOnBothSidesOfALongPause() {
            float[] once = counting;
            float[] twice = Arrays.copyOf(once, 2 * once.length + 4 * Frames.RATE);
            System.arraycopy(once, 0, twice, twice.length - once.length, once.length);

            assertThat(words(twice)).filteredOn("three"::equals).hasSize(2);
        }

        @Test
        void readsOnSeveralThreadsAtOnce() {
            List<CompletableFuture<List<String>>> readings = Stream.generate(
                            () -> CompletableFuture.supplyAsync(() -> words(counting), job -> new Thread(job).start()))
                    .limit(6)
                    .toList();

            assertThat(readings).extracting(CompletableFuture::join).allMatch(words -> words.contains("three"));
        }

        @Test
        void refusesAModelThatLoadsButCannotRead(@TempDir Path copy) throws IOException {
            Path original = Path.of(folder).toAbsolutePath();
            Files.createSymbolicLink(copy.resolve("am"), original.resolve("am"));
            Files.createSymbolicLink(copy.resolve("graph"), original.resolve("graph"));
            Files.createDirectory(copy.resolve("conf"));
            Files.copy(original.resolve("conf/model.conf"), copy.resolve("conf/model.conf"));
            Files.writeString(copy.resolve("conf/mfcc.conf"), "--num-ceps=7\n");

            assertThatThrownBy(() -> new Vosk(copy, language))
                    .isInstanceOf(BadInputException.class)
                    .hasMessageContaining("does not recognise a test phrase");
        }

        private List<String> words(float[] phrase) {
            return vosk.read(phrase).words();
        }
    }
}
