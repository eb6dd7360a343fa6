package dev.redactor.server.redact.text;

import dev.redactor.core.Side;
import dev.redactor.core.dialogue.CueClassifier;
import dev.redactor.core.dialogue.SiteTypes;
import dev.redactor.core.evidence.Word;
import dev.redactor.core.stored.Passage;
import dev.redactor.core.stored.SecretFinder;
import dev.redactor.core.stored.Token;
import dev.redactor.core.values.SecretType;
import dev.redactor.server.redact.JsonList;
import dev.redactor.server.redact.Masking;
import dev.redactor.server.redact.Summary;
import java.io.IOException;
import java.io.Writer;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import org.jspecify.annotations.Nullable;

/** Holds lines until their words are judged, and then writes them with nothing changed but what is masked. */
final class MaskedText {
    /** A longer message is judged in parts. */
    private static final int LONG_PASSAGE = 60;

    private record Line(String text, List<List<Tokens.Placed>> fields, int lastFrame) {}

    private final CueClassifier cues;
    private final SiteTypes types;
    private final Writer writer;
    private final Summary summary;
    private final SecretFinder finder;
    private final Tokens tokens = new Tokens();
    private final Queue<Line> held = new ArrayDeque<>();
    private final List<Token> passage = new ArrayList<>();
    private @Nullable Side speaker;
    private boolean wordByWord;
    private int lastFrame;
    private int judgedUntil;
    private int written;

    MaskedText(Masking masking, Writer writer, Summary summary) {
        this.writer = writer;
        this.summary = summary;
        cues = masking.models().cues();
        types = masking.policy().types();
        finder = masking.finder(masked -> {
            judgedUntil = masked.end();
            writeJudged();
        });
    }

    void add(String line, List<Field> fields) throws IOException {
        List<List<Tokens.Placed>> placed = new ArrayList<>();
        for (Field field : fields) {
            placed.add(field.name() == null ? talk(field) : data(field, field.name()));
        }
        held.add(new Line(line, placed, lastFrame));
        writeJudged();
    }

    void finish() {
        endPassage();
        finder.finish();
    }

    private List<Tokens.Placed> talk(Field field) {
        // Some recognisers write each word as a record of its own.
        boolean oneWord = field.text().strip().indexOf(' ') < 0;
        if (!field.text().isBlank() && !(oneWord && wordByWord && field.speaker() == speaker)) {
            endPassage();
            tokens.pause();
            speaker = field.speaker();
            wordByWord = oneWord;
        }
        List<Tokens.Placed> words = tokens.of(field);
        for (Tokens.Placed word : words) {
            if (passage.size() >= LONG_PASSAGE) {
                endPassage();
            }
            passage.add(word.token());
            lastFrame = word.token().word().end();
        }
        return words;
    }

    private List<Tokens.Placed> data(Field field, String name) {
        SecretType type = DataFields.secret(name, field.text(), cues, types);
        if (type == null) {
            return List.of();
        }
        Token token = new Token(new Word(field.text(), 0, 0, 1), Token.Kind.TYPED, 0);
        token.mask(type.label());
        return List.of(new Tokens.Placed(
                token,
                field.place().applyAsInt(0),
                field.place().applyAsInt(field.text().length()),
                field.bare()));
    }

    private void endPassage() {
        if (!passage.isEmpty()) {
            finder.add(new Passage(speaker, List.copyOf(passage), List.of()));
            passage.clear();
        }
    }

    private void writeJudged() throws IOException {
        while (!held.isEmpty() && held.element().lastFrame() <= judgedUntil) {
            Line line = held.remove();
            written++;
            int copied = 0;
            for (List<Tokens.Placed> field : line.fields()) {
                copied = write(line.text(), field, copied);
            }
            writer.write(line.text(), copied, line.text().length() - copied);
        }
    }

    /** Writes the line from {@code copied} to the field's last mask, and returns where that ends. */
    private int write(String line, List<Tokens.Placed> field, int copied) throws IOException {
        String previous = null;
        for (Tokens.Placed word : field) {
            String label = word.token().label();
            if (label != null && !label.equals(previous)) {
                int from = word.bare() && word.from() > 0 && line.charAt(word.from() - 1) == '-'
                        ? word.from() - 1
                        : word.from();
                writer.write(line, copied, from - copied);
                writer.write(word.bare() ? "\"[" + label + "]\"" : "[" + label + "]");
                summary.add(label, JsonList.object().put("line", written).put("column", from + 1));
            }
            copied = label == null ? copied : word.to();
            previous = label;
        }
        return copied;
    }
}
