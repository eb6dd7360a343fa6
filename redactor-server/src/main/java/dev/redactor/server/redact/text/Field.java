package dev.redactor.server.redact.text;

import dev.redactor.core.Side;
import java.util.function.IntUnaryOperator;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A piece of text in a line.
 *
 * @param place turns an index in the text into one in the line, where it may be written with escapes
 * @param name the name of a JSON field that holds data and not talk, or null
 * @param bare whether it is a JSON number, which needs quotes once it is masked
 */
record Field(String text, IntUnaryOperator place, @Nullable Side speaker, @Nullable String name, boolean bare) {
    static final String AGENT = "agent|rep|representative|operator|advis[eo]r|support|assistant|bot|system|ivr";
    static final String CALLER = "caller|customer|client|user|visitor|guest";

    private static final Pattern AGENTS = Pattern.compile("(?is)(" + AGENT + ")(\\P{L}.*)?");
    private static final Pattern CALLERS = Pattern.compile("(?is)(" + CALLER + ")(\\P{L}.*)?");

    /** Null if the role does not say. */
    static @Nullable Side speaker(String role) {
        return AGENTS.matcher(role).matches()
                ? Side.AGENT
                : CALLERS.matcher(role).matches() ? Side.CALLER : null;
    }

    @Override
    public String toString() {
        return "Field";
    }
}
