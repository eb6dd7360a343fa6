package dev.redactor.core.stored;

import dev.redactor.core.Frames;
import dev.redactor.core.Side;
import dev.redactor.core.evidence.PhraseRequest;
import dev.redactor.core.evidence.Word;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * A phrase as the streaming recogniser heard it. Plain strings of digits stay as they are, because the phrase
 * recogniser garbles them, and what lies around them waits to be read.
 */
public final class StreamedPhrase {
    private static final int PADDING = Frames.ofMs(200);
    /** A string of this many number words, each at least this likely to be in a number, needs no second opinion. */
    private static final int PLAIN_DIGITS = 3;

    private static final float PLAINLY_NUMBER = 0.8f;

    record Piece(List<Token> heard, PhraseRequest audio, boolean plainDigits) {}

    private final @Nullable Side speaker;
    private final List<Piece> pieces;

    private StreamedPhrase(@Nullable Side speaker, List<Piece> pieces) {
        this.speaker = speaker;
        this.pieces = pieces;
    }

    static StreamedPhrase keyed(@Nullable Side speaker, Word key) {
        return new StreamedPhrase(
                speaker,
                List.of(new Piece(
                        List.of(new Token(key, Token.Kind.KEY, 1)), audio(speaker, key.start(), key.end()), true)));
    }

    /** Other speech ends at {@code earliest} and begins at {@code latest}. */
    static StreamedPhrase spoken(@Nullable Side speaker, List<Token> heard, int earliest, int latest) {
        List<Piece> pieces = new ArrayList<>();
        for (int first = 0, end; first < heard.size(); first = end) {
            end = first + digitsAt(heard, first);
            boolean plainDigits = end > first;
            while (!plainDigits && end < heard.size() && digitsAt(heard, end) == 0) {
                end++;
            }
            int from = first == 0 ? earliest : heard.get(first - 1).word().end();
            int to = end == heard.size() ? latest : heard.get(end).word().start();
            PhraseRequest request = audio(
                    speaker,
                    Math.max(from, heard.get(first).word().start() - PADDING),
                    Math.min(to, heard.get(end - 1).word().end() + PADDING));
            pieces.add(new Piece(heard.subList(first, end), request, plainDigits));
        }
        return new StreamedPhrase(speaker, pieces);
    }

    /** The audio that is to be read. */
    public List<PhraseRequest> requests() {
        return unread().stream().map(Piece::audio).toList();
    }

    List<Piece> unread() {
        return pieces.stream().filter(piece -> !piece.plainDigits()).toList();
    }

    Passage read(Function<Piece, List<String>> readings) {
        List<Token> tokens = new ArrayList<>();
        List<Word> streamed = new ArrayList<>();
        for (Piece piece : pieces) {
            piece.heard().forEach(token -> streamed.add(token.word()));
            if (piece.plainDigits()) {
                tokens.addAll(piece.heard());
                continue;
            }
            tokens.addAll(Alignment.of(readings.apply(piece), piece.heard(), pieces.size() > 1));
        }
        return new Passage(speaker, tokens, streamed);
    }

    private static PhraseRequest audio(@Nullable Side speaker, int start, int end) {
        return new PhraseRequest(speaker == null ? Side.CALLER : speaker, start, end, false);
    }

    /** The length of the plain string of digits that begins here, or 0. */
    private static int digitsAt(List<Token> heard, int first) {
        int count = 0;
        while (first + count < heard.size()
                && heard.get(first + count).isNumber()
                && heard.get(first + count).doubt() >= PLAINLY_NUMBER) {
            count++;
        }
        return count >= PLAIN_DIGITS ? count : 0;
    }
}
