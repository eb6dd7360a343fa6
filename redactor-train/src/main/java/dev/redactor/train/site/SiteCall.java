package dev.redactor.train.site;

import dev.redactor.core.Side;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One of a site's transcripts. It keeps no digits of any number, masked or not.
 *
 * @param recording the masked audio, if it is at hand
 */
public record SiteCall(List<SiteTurn> turns, @Nullable Path recording) {
    /** The speaker is null in text that names none. */
    public record SiteTurn(@Nullable Side speaker, List<Stretch> stretches) {
        public List<String> words() {
            return stretches.stream().flatMap(each -> each.words().stream()).toList();
        }
    }

    /** The words up to a pause, a masked name or a number. */
    public record Stretch(List<String> words, @Nullable Figure number) {}

    public sealed interface Figure {}

    /** {@code type} is what stood between the brackets. */
    public record Masked(String type) implements Figure {}

    /** {@code length} counts written digits and number words. */
    public record Unmasked(int length) implements Figure {}

    public Stream<Stretch> stretches() {
        return turns.stream().flatMap(turn -> turn.stretches().stream());
    }

    public Stream<String> words() {
        return stretches().flatMap(stretch -> stretch.words().stream());
    }
}
