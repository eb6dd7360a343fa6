package dev.redactor.core.evidence;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.redactor.core.BadInputException;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.util.function.Function;
import java.util.stream.Stream;
import java.util.zip.GZIPInputStream;

/** Reads a gzipped text model line by line. The gzip checksum catches a damaged file. */
public final class ModelText {
    /** A float holds every whole number of this many digits. */
    private static final int EXACT_DIGITS = 7;

    private ModelText() {}

    public static <T> T parse(InputStream gzipped, String name, Function<Stream<String>, T> parser) {
        try (BufferedReader reader = new BufferedReader(new InputStreamReader(new GZIPInputStream(gzipped), UTF_8))) {
            T model = parser.apply(reader.lines());
            reader.transferTo(Writer.nullWriter()); // The checksum is at the very end.
            return model;
        } catch (IOException | UncheckedIOException | IllegalArgumentException | IndexOutOfBoundsException e) {
            throw new BadInputException("the model " + name + " is damaged", e);
        }
    }

    /** As {@link Float#parseFloat} on a part of the line, but quicker on the short numbers that fill a model. */
    public static float decimal(String line, int start, int end) {
        boolean negative = line.charAt(start) == '-';
        int digits = 0;
        int count = 0;
        int scale = 0;
        for (int i = negative ? start + 1 : start; i < end; i++) {
            char next = line.charAt(i);
            if (next >= '0' && next <= '9' && ++count <= EXACT_DIGITS) {
                digits = 10 * digits + next - '0';
                scale *= 10;
            } else if (next == '.' && scale == 0) {
                scale = 1;
            } else {
                count = 0;
                break;
            }
        }
        return count == 0
                ? Float.parseFloat(line.substring(start, end))
                : (negative ? -1f : 1f) * digits / Math.max(1, scale);
    }
}
