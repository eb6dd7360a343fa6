package dev.redactor.server.redact;

import dev.redactor.core.stored.Passage;
import dev.redactor.core.stored.Token;
import dev.redactor.nlu.names.Kind;
import dev.redactor.nlu.names.Mention;
import dev.redactor.nlu.names.NameTagger;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Masks the people and cities that the tagger finds, as far as they were asked for. */
public record Names(@Nullable NameTagger tagger, Set<Kind> kinds) implements AutoCloseable {
    public static final Names NONE = new Names(null, Set.of());

    public static String label(Kind kind) {
        return kind.name().toLowerCase(Locale.ROOT);
    }

    void mask(Passage passage) {
        if (tagger == null) {
            return;
        }
        List<Token> words = passage.tokens().stream()
                .filter(token -> token.kind() != Token.Kind.UNREAD)
                .toList();
        for (Mention mention : tagger.find(Token.texts(words))) {
            if (kinds.contains(mention.kind())) {
                words.subList(mention.first(), mention.end()).forEach(word -> word.mask(label(mention.kind())));
            }
        }
    }

    @Override
    public void close() {
        if (tagger != null) {
            tagger.close();
        }
    }
}
