package dev.redactor.core.stored;

import static org.assertj.core.api.Assertions.assertThat;

import dev.redactor.core.evidence.Text;
import dev.redactor.core.evidence.Word;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class AlignmentTest {
    private static final int WORD = 20;

    @Test
    void wordsComeFromTheReadingAndTimesFromTheStream() {
        List<Token> tokens = aligned("my name is patricia brown", "my name is pat tree share brown", 0);
        assertThat(Token.texts(tokens)).containsExactly("my", "name", "is", "patricia", "brown");
        assertThat(tokens.get(3).word().start()).isEqualTo(3 * WORD);
        assertThat(tokens.get(3).word().end()).isEqualTo(6 * WORD);
        assertThat(tokens.get(4).word().confidence())
                .isGreaterThan(tokens.get(3).word().confidence());
    }

    @Test
    void digitsComeFromTheStreamWhateverTheReadingMadeOfThem() {
        assertThat(Token.texts(aligned("it's a fake five month", "six eight five one", 0.9f)))
                .containsExactly("six", "eight", "five", "one");
    }

    @Test
    void aNumeralIsSpelledOutAndItsCurrencyKept() {
        assertThat(Token.texts(aligned("it is $65", "it is sixty five dollars", 0)))
                .containsExactly("it", "is", "sixty", "five", "dollars");
    }

    @Test
    void aReadingThatLoopsIsCutAfterItsFirstRound() {
        assertThat(Token.texts(aligned("thank you thank you thank you thank you tha", "thank you", 0)))
                .containsExactly("thank", "you");
    }

    private static List<Token> aligned(String read, String streamed, float numberProbability) {
        List<String> heard = Text.words(streamed);
        List<Token> tokens = IntStream.range(0, heard.size())
                .mapToObj(i -> new Token(
                        new Word(heard.get(i), i * WORD, (i + 1) * WORD, 1), Token.Kind.READ, numberProbability))
                .toList();
        return Alignment.of(Text.words(read), tokens, false);
    }
}
