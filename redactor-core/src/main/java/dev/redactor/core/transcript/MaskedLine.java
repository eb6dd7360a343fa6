package dev.redactor.core.transcript;

import dev.redactor.core.Side;
import java.util.List;

/** A finished stretch of one side's talk that is safe to show. Whatever was masked is the one word {@link #MASK}. */
public record MaskedLine(Side side, int startFrame, List<String> words) {
    public static final String MASK = "•••";
}
