package dev.redactor.asr;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.redactor.core.BadInputException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** The format version of a model folder as a whole. A folder that states none is of format 1. */
public final class FolderFormat {
    private static final String FILE = "format.txt";
    private static final int NEWEST = 1;

    private FolderFormat() {}

    public static void stamp(Path folder) throws IOException {
        Files.writeString(folder.resolve(FILE), NEWEST + "\n");
    }

    public static void check(Path folder) throws IOException {
        Path file = folder.resolve(FILE);
        if (!Files.exists(file)) {
            return;
        }
        String format = Files.readString(file, ISO_8859_1).strip();
        if (!format.matches("[1-9]\\d{0,8}")) {
            throw new BadInputException(file + " must hold the folder's format as a number, and nothing else");
        }
        if (Integer.parseInt(format) > NEWEST) {
            throw new BadInputException("the models in " + folder + " are of format " + format
                    + ", and this Redactor reads up to format " + NEWEST + "; upgrade it, or train them with this one");
        }
    }
}
