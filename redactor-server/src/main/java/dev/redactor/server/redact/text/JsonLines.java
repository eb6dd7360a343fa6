package dev.redactor.server.redact.text;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonStreamContext;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import dev.redactor.core.Side;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Finds the talk and its speakers in the lines of one JSON Lines file, whatever program wrote it. */
final class JsonLines {
    private static final JsonFactory JSON = JsonFactory.builder()
            .enable(JsonReadFeature.ALLOW_NON_NUMERIC_NUMBERS)
            .build();
    private static final Pattern TALK =
            Pattern.compile("(?is).*(text|message|msg|content|body|transcript|utterance|word|token)s?");
    private static final Pattern ROLE =
            Pattern.compile("(?is).*(speaker|role|channel|author|from|sender|participant|party|who|side|type).*");
    private static final Pattern TIME = Pattern.compile("(?s).*((?i:time|stamp|date|_at|\\bts|created|sent)|At)");
    private static final Pattern SENTENCE = Pattern.compile("\\p{L}\\S{0,3}\\s+\\S|\\d\\s+\\p{L}");
    private static final int MOST_NAMES = 100;
    private static final int UNICODE_ESCAPE = 6;

    /** Fields that have held a sentence, so that a bare "123" in one is talk too. */
    private final Set<String> talking = new HashSet<>();

    /** An object's speaker may be named after its text, and holds for all that is nested in it. */
    private static final class Scope {
        final int firstField;

        @Nullable
        Side speaker;

        Scope(int firstField) {
            this.firstField = firstField;
        }
    }

    List<Field> fields(String line) throws IOException {
        List<Field> fields = new ArrayList<>();
        Deque<Scope> scopes = new ArrayDeque<>(List.of(new Scope(0)));
        try (JsonParser json = JSON.createParser(line.replace('\uFEFF', ' ').toCharArray())) {
            for (JsonToken token; (token = json.nextToken()) != null; ) {
                if (token == JsonToken.START_OBJECT) {
                    scopes.push(new Scope(fields.size()));
                } else if (token == JsonToken.END_OBJECT) {
                    Scope scope = scopes.pop();
                    fields.subList(scope.firstField, fields.size())
                            .replaceAll(field -> field.speaker() != null
                                    ? field
                                    : new Field(
                                            field.text(), field.place(), scope.speaker, field.name(), field.bare()));
                } else if (token == JsonToken.VALUE_STRING || token.isNumeric()) {
                    fields.add(field(json, line, scopes.element()));
                }
            }
        }
        return fields;
    }

    private Field field(JsonParser json, String line, Scope scope) throws IOException {
        boolean bare = json.currentToken() != JsonToken.VALUE_STRING;
        int start = (int) json.currentTokenLocation().getCharOffset() + (bare ? 0 : 1);
        String name = name(json.getParsingContext());
        String text = json.getText();
        Side role = ROLE.matcher(name).matches() && !TALK.matcher(name).matches() ? Field.speaker(text) : null;
        scope.speaker = scope.speaker == null ? role : scope.speaker;
        boolean sentence = role == null
                && !TIME.matcher(name).matches()
                && SENTENCE.matcher(text).find();
        if (sentence && talking.size() < MOST_NAMES) {
            talking.add(name);
        }
        boolean talk = sentence
                || name.isEmpty()
                || talking.contains(name)
                || TALK.matcher(name).matches();
        int[] places = new int[text.length() + 1];
        places[0] = start;
        for (int i = 0; i < text.length(); i++) {
            int at = places[i];
            places[i + 1] = at + (line.charAt(at) != '\\' ? 1 : line.charAt(at + 1) == 'u' ? UNICODE_ESCAPE : 2);
        }
        return new Field(
                text,
                at -> places[at],
                null,
                talk && json.currentToken() != JsonToken.VALUE_NUMBER_FLOAT ? null : name,
                bare);
    }

    /** An item of a list goes by the list's name. */
    private static String name(@Nullable JsonStreamContext context) {
        return context == null ? "" : context.hasCurrentName() ? context.getCurrentName() : name(context.getParent());
    }
}
