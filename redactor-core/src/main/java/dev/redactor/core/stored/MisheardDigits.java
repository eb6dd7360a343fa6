package dev.redactor.core.stored;

import static dev.redactor.core.stored.Conversation.BACK;
import static dev.redactor.core.stored.Conversation.ON;

import dev.redactor.core.Frames;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;

/** Masks words that may be digits, beside a secret or where one was asked for. */
final class MisheardDigits {
    /** The doubt that masks a word where a secret is expected. */
    private static final float UNDER_GUARD = 0.55f;
    /** Beside a value, less is needed the more there is wrong with the value. */
    private static final float BESIDE_WHOLE_VALUE = 0.6f;

    private static final float BESIDE_INVALID_VALUE = 0.3f;
    private static final float BESIDE_SHORT_VALUE = 0.15f;
    /** Both recognisers can take a digit for a word of this many letters, or for its end. */
    private static final int SHORT_WORD = 3;

    private static final int SHORTEST_WORD = Frames.ofMs(60);

    private final Conversation talk;

    MisheardDigits(Conversation talk) {
        this.talk = talk;
    }

    /** A first or last digit is the one most often misheard. */
    void maskBeside(Stretch number) {
        for (int step : List.of(BACK, ON)) {
            talk.beside(number, step).filter(words -> !words.isNumber).ifPresent(words -> spread(number, words, step));
        }
    }

    /** An echo on the other channel is heard as words of some kind. Only those that are beyond doubt stay. */
    void maskEcho(Stretch number, String label) {
        Stream.of(BACK, ON)
                .flatMap(step -> talk.from(number, step))
                .filter(other -> other.side() != number.side() && other.gapTo(number) < 0)
                .flatMap(other -> other.tokens.stream())
                .filter(token ->
                        token.word().middle() >= number.start() && token.word().middle() < number.end())
                .filter(token -> token.kind() != Token.Kind.UNREAD)
                .filter(token -> token.kind() != Token.Kind.AGREED || token.doubt() >= BESIDE_INVALID_VALUE)
                .forEach(token -> token.mask(label));
    }

    /** Words that lead into or out of a whole value are not its digits, however oddly they were read. */
    void maskUnderGuard(Stretch words) {
        if (words.expected == null
                && talk.beside(words, BACK)
                        .filter(number -> number.isNumber && !number.guarded)
                        .filter(number -> number.tokens.get(0).label() == null)
                        .isPresent()) {
            return; // The guard went up for a number that turned out to be harmless.
        }
        boolean besideValue = Stream.of(BACK, ON)
                .flatMap(step -> talk.beside(words, step).stream())
                .anyMatch(number -> number.whole && number.sharesPassage(words));
        long agreed = words.tokens.stream()
                .filter(token -> token.kind() == Token.Kind.AGREED)
                .count();
        boolean disguised = words.suspect && !besideValue && !words.plainCue && 2 * agreed < words.tokens.size();
        for (Token token : words.tokens) {
            if (disguised || isDoubtful(token, besideValue ? BESIDE_WHOLE_VALUE : UNDER_GUARD)) {
                token.mask(Objects.requireNonNullElse(words.expected, Hindsight.UNKNOWN));
            }
        }
    }

    private static void spread(Stretch number, Stretch words, int step) {
        String label =
                number.tokens.get(step == BACK ? 0 : number.tokens.size() - 1).label();
        for (int away = 0; label != null && away < words.tokens.size(); away++) {
            Token token = words.tokens.get(step == BACK ? words.tokens.size() - 1 - away : away);
            float doubt =
                    !number.whole ? BESIDE_INVALID_VALUE : away == 0 ? Alignment.LIKELY_NUMBER : BESIDE_WHOLE_VALUE;
            boolean mayBeDigit = isDoubtful(token, doubt)
                    || isSqueezed(token)
                    || (token.isNumber() && step == BACK && !number.whole)
                    || (number.cutShort && number.sharesPassage(words) && mayBeMissingDigit(token, away));
            if (!mayBeDigit) {
                return;
            }
            token.mask(label);
        }
    }

    /** A word that was read, but finds no room beside the number, was read from the number's own sound. */
    private static boolean isSqueezed(Token token) {
        return token.kind() == Token.Kind.READ
                && token.word().end() - token.word().start() < SHORTEST_WORD;
    }

    private static boolean mayBeMissingDigit(Token token, int away) {
        boolean heardWell = token.kind() == Token.Kind.AGREED
                && token.text().replace("'", "").length() > SHORT_WORD;
        return token.kind() != Token.Kind.TYPED && (token.doubt() >= BESIDE_SHORT_VALUE || (away == 0 && !heardWell));
    }

    private static boolean isDoubtful(Token token, float doubt) {
        return token.doubt() >= doubt && (token.kind() != Token.Kind.AGREED || token.isNumber());
    }
}
