package dev.redactor.nlu.names;

import dev.redactor.core.BadInputException;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.text.Normalizer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Pattern;
import org.tribuo.util.tokens.Tokenizer;
import org.tribuo.util.tokens.impl.wordpiece.Wordpiece;
import org.tribuo.util.tokens.impl.wordpiece.WordpieceBasicTokenizer;

/** Cuts words into the pieces of a BERT vocabulary. */
final class WordPieces {
    /** A piece is {@code tagged} when it starts a run of letters: taggers are trained on no others. */
    record Piece(int id, int word, boolean tagged) {}

    private static final String OPENING = "[CLS]";
    private static final String CLOSING = "[SEP]";
    private static final Pattern ACCENTS = Pattern.compile("\\p{Mn}");

    private final Map<String, Integer> ids = new HashMap<>();
    private final Wordpiece cutter = new Wordpiece(ids.keySet());
    private final boolean cased;

    WordPieces(Path vocabulary) throws IOException {
        List<String> lines = new String(Files.readAllBytes(vocabulary), StandardCharsets.UTF_8)
                .lines()
                .toList();
        for (int id = 0; id < lines.size(); id++) {
            ids.put(lines.get(id), id);
        }
        if (!ids.keySet().containsAll(List.of(OPENING, CLOSING, Wordpiece.DEFAULT_UNKNOWN_TOKEN))) {
            throw new BadInputException(vocabulary + " is not a BERT vocabulary in UTF-8");
        }
        cased = ids.containsKey("A");
    }

    List<Piece> of(List<String> words) {
        Tokenizer atPunctuation = new WordpieceBasicTokenizer();
        List<Piece> pieces = new ArrayList<>();
        int at = 0;
        for (String word : words) {
            for (String part : atPunctuation.split(cased ? word : uncased(word))) {
                for (String piece : cutter.wordpiece(part)) {
                    pieces.add(new Piece(id(piece), at, Character.isLetter(piece.charAt(0))));
                }
            }
            at++;
        }
        return pieces;
    }

    /** The network's input: the pieces, one place along, between two markers. */
    long[] row(List<Piece> pieces) {
        long[] row = new long[pieces.size() + 2];
        row[0] = id(OPENING);
        for (int i = 0; i < pieces.size(); i++) {
            row[i + 1] = pieces.get(i).id();
        }
        row[row.length - 1] = id(CLOSING);
        return row;
    }

    int size() {
        return ids.size();
    }

    private int id(String piece) {
        return Objects.requireNonNull(ids.get(piece));
    }

    private static String uncased(String word) {
        return ACCENTS.matcher(Normalizer.normalize(word.toLowerCase(Locale.ROOT), Normalizer.Form.NFD))
                .replaceAll("");
    }
}
