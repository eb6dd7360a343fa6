package dev.redactor.core.stored;

import static org.assertj.core.api.Assertions.assertThat;

import dev.redactor.core.Side;
import dev.redactor.core.evidence.Word;
import java.util.List;
import org.junit.jupiter.api.Test;

class MisheardDigitsTest {
    @Test
    void aWordWithNoRoomBesideAValueIsMaskedWithIt() {
        List<Token> tokens = List.of(
                token("two", 0, 15),
                token("six", 15, 30),
                token("nine", 30, 45),
                token("or", 45, 46),
                token("thanks", 46, 60));
        Conversation talk = new Conversation();
        List<Stretch> stretches = Stretch.of(new Passage(Side.CALLER, tokens, List.of()));
        stretches.forEach(talk::add);
        Stretch value = stretches.get(0);
        value.whole = true;
        value.tokens.forEach(token -> token.mask("cvv"));

        new MisheardDigits(talk).maskBeside(value);

        assertThat(tokens).extracting(Token::label).containsExactly("cvv", "cvv", "cvv", "cvv", null);
    }

    private static Token token(String text, int start, int end) {
        return new Token(new Word(text, start, end, 1), Token.Kind.READ, 0);
    }
}
