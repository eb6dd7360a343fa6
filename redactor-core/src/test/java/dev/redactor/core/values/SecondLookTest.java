package dev.redactor.core.values;

import static org.assertj.core.api.Assertions.assertThat;

import dev.redactor.core.evidence.Hypothesis;
import dev.redactor.core.evidence.PhraseReading;
import dev.redactor.core.evidence.Text;
import dev.redactor.core.evidence.Utterance;
import dev.redactor.core.evidence.Word;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class SecondLookTest {
    @Test
    void theLooksReadingsReplaceTheDecodersAtTheirPlaceInTheCall() {
        SecondLook look = SecondLook.at(utterance("four nine four"));
        List<Word> asked = look.request().candidates().get(0).words();

        Utterance revised = look.revised(PhraseReading.looked(
                List.of(hypothesis("four five four", asked.get(0).start()))));

        assertThat(Word.texts(revised.best())).containsExactly("four", "five", "four");
        assertThat(revised.best().get(0).start()).isEqualTo(500);
    }

    @Test
    void aFailedLookChangesNothing() {
        Utterance utterance = utterance("four nine four");

        assertThat(SecondLook.at(utterance).revised(PhraseReading.FAILED)).isEqualTo(utterance);
    }

    @Test
    void talkWithNoSignOfADigitNeedsNoLook() {
        assertThat(SecondLook.at(utterance("hold on please"))).isNull();
    }

    private static Utterance utterance(String text) {
        return new Utterance(500, 560, List.of(hypothesis(text, 500)));
    }

    private static Hypothesis hypothesis(String text, int start) {
        List<String> words = Text.words(text);
        return new Hypothesis(
                IntStream.range(0, words.size())
                        .mapToObj(i -> new Word(words.get(i), start + 15 * i, start + 15 * i + 15, 1))
                        .toList(),
                0);
    }
}
