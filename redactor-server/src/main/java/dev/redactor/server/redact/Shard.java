package dev.redactor.server.redact;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.redactor.core.BadInputException;
import java.util.UUID;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** One of several runs' share of the files. It goes by name alone, so it holds while files are added or removed. */
public record Shard(int index, int count) {
    private static final Pattern FORM = Pattern.compile("(\\d{1,9})/(\\d{1,9})");

    /** Schedulers count from 0 or from 1, so 0/N is the same as N/N. */
    public static Shard parse(String text) {
        Matcher parts = FORM.matcher(text);
        int count = parts.matches() ? Integer.parseInt(parts.group(2)) : 0;
        if (count == 0 || Integer.parseInt(parts.group(1)) > count) {
            throw new BadInputException("--shard must be I/N with I at most N, as in 2/8, and is " + text);
        }
        return new Shard(Integer.parseInt(parts.group(1)) % count, count);
    }

    public boolean has(Input input) {
        long hash = UUID.nameUUIDFromBytes(input.name().getBytes(UTF_8)).getLeastSignificantBits();
        return Math.floorMod(hash, count) == index;
    }
}
