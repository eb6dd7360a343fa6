package dev.redactor.core.evidence;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.redactor.core.BadInputException;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.UncheckedIOException;
import java.util.function.Function;
import java.util.stream.Stream;
import java.util.zip.GZIPInputStream;

/** Reads a gzipped text model line by line. The gzip checksum catches a damaged file. */
public final class ModelText {
    private ModelText() {}

    public static <T> T parse(InputStream gzipped, String name, Function<Stream<String>, T> parser) {
        try (BufferedReader reader = new BufferedReader(new InputStreamReader(new GZIPInputStream(gzipped), UTF_8))) {
            return parser.apply(reader.lines());
        } catch (IOException | UncheckedIOException | IllegalArgumentException | IndexOutOfBoundsException e) {
            throw new BadInputException("the model " + name + " is damaged", e);
        }
    }
}
