package dev.redactor.core.stored;

import dev.redactor.core.evidence.NumberWords;
import dev.redactor.core.evidence.Word;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A word of a stored call, and what masks it. */
public final class Token {
    public enum Kind {
        /** Only one recogniser heard it. */
        READ,
        /** The streaming recogniser's guess, where the phrase recogniser made out nothing. */
        STREAMED,
        AGREED,
        /** Speech that the phrase recogniser passed over. It can be masked, but is not written out. */
        UNREAD,
        KEY,
        TYPED,
        /** Written as a date or a time of day. */
        DATE,
        /** Written as money or a percentage. */
        AMOUNT
    }

    private final Word word;
    private final Kind kind;
    private final float doubt;
    private @Nullable String label;

    /** {@code doubt} is the chance that it is a misheard digit. */
    public Token(Word word, Kind kind, float doubt) {
        this.word = word;
        this.kind = kind;
        this.doubt = doubt;
    }

    public static List<String> texts(List<Token> tokens) {
        return tokens.stream()
                .filter(token -> token.kind != Kind.UNREAD)
                .map(Token::text)
                .toList();
    }

    public Word word() {
        return word;
    }

    public String text() {
        return word.text();
    }

    public Kind kind() {
        return kind;
    }

    /** What stands in its place, or null if it is not masked. */
    public @Nullable String label() {
        return label;
    }

    /** The first label stays. */
    public void mask(String as) {
        label = label == null ? as : label;
    }

    float doubt() {
        return doubt;
    }

    boolean isNumber() {
        return kind != Kind.UNREAD && NumberWords.contains(word.text());
    }
}
