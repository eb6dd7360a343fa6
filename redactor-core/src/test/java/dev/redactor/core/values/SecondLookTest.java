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
    void thePhraseRecognisersScoresCanOverturnACloseCall() {
        SecondLook look = SecondLook.at(utterance("four nine four", "four five four"));

        Utterance revised = look.revised(PhraseReading.scoring(new double[] {-14, -9}));

        assertThat(Word.texts(revised.best())).containsExactly("four", "five", "four");
        assertThat(revised.best().get(1).confidence()).isGreaterThan(0.5f);
    }

    @Test
    void aFailedLookChangesNothing() {
        Utterance utterance = utterance("four nine four", "four five four");

        assertThat(Word.texts(
                        SecondLook.at(utterance).revised(PhraseReading.FAILED).best()))
                .containsExactly("four", "nine", "four");
    }

    @Test
    void readingsThatAgreeOnTheDigitsNeedNoLook() {
        assertThat(SecondLook.at(utterance("yes four four", "yeah four four"))).isNull();
    }

    private static Utterance utterance(String likelier, String other) {
        return new Utterance(0, 60, List.of(hypothesis(likelier, 0.6), hypothesis(other, 0.4)));
    }

    private static Hypothesis hypothesis(String text, double probability) {
        List<String> words = Text.words(text);
        return new Hypothesis(
                IntStream.range(0, words.size())
                        .mapToObj(i -> new Word(words.get(i), 15 * i, 15 * i + 15, (float) probability))
                        .toList(),
                Math.log(probability));
    }
}
