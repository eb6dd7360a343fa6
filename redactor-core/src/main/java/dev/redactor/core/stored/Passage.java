package dev.redactor.core.stored;

import dev.redactor.core.Side;
import dev.redactor.core.evidence.Word;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What one speaker says or types without a break. It has at least one token.
 *
 * @param speaker null when it could be either, as in a mono recording
 * @param streamed the streaming recogniser's words for it
 */
public record Passage(@Nullable Side speaker, List<Token> tokens, List<Word> streamed) {
    /** An unknown speaker counts as the caller, whose words are trusted less. */
    public Side side() {
        return speaker == null ? Side.CALLER : speaker;
    }

    public int start() {
        return tokens.get(0).word().start();
    }

    public int end() {
        return tokens.get(tokens.size() - 1).word().end();
    }
}
