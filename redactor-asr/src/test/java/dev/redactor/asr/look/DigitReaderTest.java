package dev.redactor.asr.look;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.redactor.asr.StreamingModels;
import dev.redactor.asr.acoustic.AcousticModel;
import dev.redactor.asr.confidence.ConfidenceNetwork;
import dev.redactor.core.evidence.Hypothesis;
import dev.redactor.core.evidence.Text;
import dev.redactor.core.evidence.Word;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** Reads made-up phone odds with the shipped lexicon and confidence network. "F/N" is a step torn between two phones. */
class DigitReaderTest {
    private static final Path MODELS = Path.of(System.getProperty("redactor.home"), "models");
    private static StreamingModels models;
    private static ConfidenceNetwork confidence;

    @BeforeAll
    static void load() throws IOException {
        models = StreamingModels.load(MODELS);
        confidence = new ConfidenceNetwork(MODELS.resolve(ConfidenceNetwork.FILE));
    }

    @Test
    void findsADigitThatTheStreamingDecoderSwallowed() {
        List<Hypothesis> readings = read("S EH V AH N - OW - - N AY N", "seven nine");

        assertThat(Word.texts(readings.get(0).words())).containsExactly("seven", "oh", "nine");
    }

    @Test
    void hearsTheSameDigitTwice() {
        assertThat(Word.texts(read("N AY N - N AY N", "nine").get(0).words())).containsExactly("nine", "nine");
    }

    @Test
    void aSlurredRepeatIsAsSureAsTheCount() {
        Hypothesis best = read("EY T - EY T/D - EY/IY T/D", "eight eight eight").get(0);

        assertThat(best.words().get(2).confidence()).isGreaterThanOrEqualTo((float) Math.exp(best.logProbability()));
    }

    @Test
    void letsTheStreamingDecoderSettleWhatItCannotTellApart() {
        List<Hypothesis> readings = read("S IH K S - F/N AY V/N", "six nine");

        assertThat(Word.texts(readings.get(0).words())).containsExactly("six", "nine");
        assertThat(Word.texts(readings.get(1).words())).containsExactly("six", "five");
        assertThat(readings.get(0).words().get(1).confidence())
                .isLessThan(readings.get(0).words().get(0).confidence());
    }

    @Test
    void theLikelihoodsOfAllPhoneStringsSumToOne() {
        PhoneOdds odds = new PhoneOdds(new double[][] {{0.5, 0.3, 0.2}, {0.1, 0.6, 0.3}});

        double total = Stream.of(new int[][] {{}, {1}, {2}, {1, 2}, {2, 1}, {1, 1}, {2, 2}})
                .mapToDouble(phones -> Math.exp(odds.logLikelihood(phones)))
                .sum();

        assertThat(total).isCloseTo(1, within(1e-9));
    }

    private static List<Hypothesis> read(String steps, String streamed) {
        double[][] odds =
                Arrays.stream(steps.split(" ", -1)).map(DigitReaderTest::step).toArray(double[][]::new);
        List<String> texts = Text.words(streamed);
        int length = odds.length * AcousticModel.STEP_FRAMES / texts.size();
        List<Word> words = IntStream.range(0, texts.size())
                .mapToObj(i -> new Word(texts.get(i), i * length, (i + 1) * length, 1))
                .toList();
        return new DigitReader(samples -> new PhoneOdds(odds), models.lexicon(), confidence)
                .read(new float[0], List.of(new Hypothesis(words, 0)));
    }

    private static double[] step(String phones) {
        double[] odds = new double[1 + models.acoustic().phones().size()];
        Arrays.fill(odds, 1e-5);
        String[] torn = phones.split("/", -1);
        for (String phone : torn) {
            odds[1 + models.acoustic().phones().indexOf(phone)] = 1.0 / torn.length;
        }
        return odds;
    }
}
