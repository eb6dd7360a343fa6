package dev.redactor.asr.decoder;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.within;

import java.util.List;
import org.junit.jupiter.api.Test;

class LanguageModelTest {
    private static final String ARPA =
            """
            Written by some toolkit\twith a preamble
            \\data\\
            ngram 1=4
            ngram 2=2
            ngram 3=1

            \\1-grams:
            -99\t<s>\t-0.5
            -1\t</s>
            -0.30103\tyes\t-2.5e-1
            -0.69897000434\tno\t-1

            \\2-grams:
            -0.2\t<s> yes\t-0.1
            -0.4\tyes no

            \\3-grams:
            -0.05\t<s> yes yes

            \\end\\
            """;

    @Test
    void backsOffThroughEveryOrderWhetherFieldsAreSetOffByTabsOrSpaces() {
        for (String arpa : List.of(ARPA, ARPA.replace("\t", "  ").replace("\n", " \r\n"))) {
            LanguageModel model = new LanguageModel(arpa.lines());

            assertThat(log10(model, "yes", "yes", "yes")).isCloseTo(-0.2 - 0.05 - 0.25 - 0.30103, within(1e-5));
            assertThat(log10(model, "yes", "no", "no")).isCloseTo(-0.2 - 0.1 - 0.4 - 1 - 0.69897, within(1e-5));
        }
    }

    @Test
    void aSitesModelLeavesFluencyToTheGeneralOne() {
        LanguageModel general = new LanguageModel(ARPA.lines());
        LanguageModel site = new LanguageModel(ARPA.replace("no", "uno").lines(), general);

        assertThat(site.wordId("uno")).isNotNegative();
        assertThat(site.fluency(List.of("uno"))).isEqualTo(general.fluency(List.of("uno")));
    }

    @Test
    void aModelThatIsCutShortIsRefused() {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> new LanguageModel(ARPA.lines().limit(15)));
    }

    private static double log10(LanguageModel model, String... words) {
        return model.fluency(List.of(words)) * words.length / Math.log(10);
    }
}
