package dev.redactor.train.language;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.redactor.asr.decoder.LanguageModel;
import dev.redactor.core.evidence.Text;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class MixtureTest {
    private static final List<String> WORDS = Text.words("my card is four one refill due");

    private final LanguageModel general = model(3, "my card is four one", "four one four one", "my card");
    private final LanguageModel site = model(6, "my refill is due", "my refill is due", "four refill");
    private final LanguageModel mixed =
            new LanguageModel(new Mixture(List.of(general, site), new double[] {0.3, 0.7}).arpa(WORDS).stream());

    @Test
    void aWordGetsTheWeightedMeanOfItsProbabilitiesAndEveryContextSumsToOne() {
        assertThat(after(mixed, "my", "card")).isCloseTo(0.3 * after(general, "my", "card"), within(0.005));
        assertThat(after(mixed, "my refill", "is"))
                .isCloseTo(
                        0.3 * after(general, "my refill", "is") + 0.7 * after(site, "my refill", "is"), within(0.01));
        for (String context : List.of("", "my", "my refill is", "card four", "due due")) {
            assertThat(Stream.concat(WORDS.stream(), Stream.of(LanguageModel.END))
                            .mapToDouble(word -> after(mixed, context, word))
                            .sum())
                    .isCloseTo(1, within(0.03));
        }
    }

    @Test
    void aNumberGoesOnAsTheGeneralModelSays() {
        assertThat(after(mixed, "four", "one")).isGreaterThan(0.88 * after(general, "four", "one"));
    }

    @Test
    void theWeightsFollowTheHeldOutTextButTheGeneralModelKeepsAShare() {
        List<LanguageModel> models = List.of(general, site);

        assertThat(Mixture.weightsFor(models, List.of(Text.words("my card")))[0])
                .isGreaterThan(0.9);
        assertThat(Mixture.weightsFor(models, List.of(Text.words("my refill is due"))))
                .containsExactly(new double[] {0.25, 0.75}, within(1e-9));
    }

    private static LanguageModel model(int order, String... sentences) {
        return new KneserNey(Stream.of(sentences).map(Text::words).toList(), order, 1).model();
    }

    private static double after(LanguageModel model, String context, String word) {
        int state = model.start();
        for (String earlier : Text.words(context)) {
            state = model.next(state, model.wordId(earlier));
        }
        return Math.exp(model.score(state, model.wordId(word)));
    }
}
