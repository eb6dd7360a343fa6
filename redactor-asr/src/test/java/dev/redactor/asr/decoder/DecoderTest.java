package dev.redactor.asr.decoder;

import static org.assertj.core.api.Assertions.assertThat;

import dev.redactor.asr.StreamingModels;
import dev.redactor.asr.acoustic.AcousticModel;
import dev.redactor.core.evidence.Hypothesis;
import dev.redactor.core.evidence.Text;
import dev.redactor.core.evidence.Word;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** Decodes made-up network outputs with the shipped lexicon and language model. */
class DecoderTest {
    private static final int FRAMES_A_STATE = 2;
    private static StreamingModels models;

    private final Decoder decoder = new Decoder(models, true);

    @BeforeAll
    static void load() throws IOException {
        models = StreamingModels.load(Path.of(System.getProperty("redactor.home"), "models"));
    }

    @Test
    void givesWordsWithTheirTimesBeforeTheUtteranceEnds() {
        decoder.begin(100);
        say("S IH K S", "S IH K S");
        say("S EH V AH N", "S EH V AH N");
        rest();

        assertThat(decoder.partial())
                .extracting(Word::text, Word::start, Word::end)
                .containsExactly(
                        org.assertj.core.groups.Tuple.tuple("six", 100, 116),
                        org.assertj.core.groups.Tuple.tuple("seven", 116, 136));
    }

    @Test
    void keepsBothReadingsOfAnUnclearDigit() {
        decoder.begin(0);
        say("S IH K S", "S IH K S");
        say("F AY V", "N AY N");
        say("S EH V AH N", "S EH V AH N");
        rest();

        List<Hypothesis> readings = decoder.finish().hypotheses();

        assertThat(readings.subList(0, 2))
                .extracting(each -> String.join(" ", Word.texts(each.words())))
                .containsExactlyInAnyOrder("six five seven", "six nine seven");
        assertThat(readings.get(0).words().get(1).confidence())
                .isLessThan(readings.get(0).words().get(2).confidence());
    }

    @Test
    void aWordThatTheLexiconLacksComesOutAsAMisfit() {
        decoder.begin(0);
        say("S IH K S", "S IH K S");
        rest();
        say("ZH OY NG TH", "ZH OY NG TH");
        rest();

        List<Word> words = decoder.partial();

        assertThat(words.get(0).misfit()).isLessThan(1);
        assertThat(words.stream().skip(1).mapToDouble(Word::misfit).sum()).isGreaterThan(7);
    }

    @Test
    void theLanguageModelFindsTalkMoreFluentThanWordSalad() {
        assertThat(models.language().fluency(Text.words("let me look for it")))
                .isGreaterThan(models.language().fluency(Text.words("sick hate tree quattro")) + 4);
    }

    /** Each frame is torn evenly between the two pronunciations. */
    private void say(String first, String second) {
        List<String> phones = models.acoustic().phones();
        String[] one = first.split(" ", -1);
        String[] other = second.split(" ", -1);
        for (int frame = 0; frame < 2 * FRAMES_A_STATE * one.length; frame++) {
            int state = frame / FRAMES_A_STATE;
            accept(
                    1,
                    1 + 2 * phones.indexOf(one[state / 2]) + state % 2,
                    1 + 2 * phones.indexOf(other[state / 2]) + state % 2);
        }
    }

    private void rest() {
        IntStream.range(0, 8).forEach(frame -> accept(0, AcousticModel.SILENCE));
    }

    private void accept(float number, int... states) {
        float[] logPosteriors = new float[AcousticModel.STATES];
        Arrays.fill(logPosteriors, -10);
        Arrays.stream(states).forEach(state -> logPosteriors[state] = -0.7f);
        decoder.accept(logPosteriors, number);
    }
}
