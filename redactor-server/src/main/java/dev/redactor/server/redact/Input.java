package dev.redactor.server.redact;

import dev.redactor.core.BadInputException;
import dev.redactor.media.files.Recording;
import dev.redactor.server.replay.Recordings;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;

/**
 * A file to redact.
 *
 * @param name its path within the folder that was named; a recording's has no extension
 */
public record Input(String name, Path file) {
    private static final Pattern TEXT = Pattern.compile("(?is)[^.].*\\.(txt|log|jsonl|ndjson)");
    private static final Pattern RESULT = Pattern.compile("(?is).*\\.redacted\\.\\w+");

    /** A folder stands for the recordings at any depth in it, and with {@code withText} for the text files too. */
    public static List<Input> in(List<Path> paths, boolean withText) throws IOException {
        List<Input> inputs = new ArrayList<>();
        Recordings.in(
                        paths,
                        Integer.MAX_VALUE,
                        file -> (Recording.isAudio(file) || (withText && isText(file))) && !isResult(file),
                        Input::isText,
                        withText
                                ? "no recordings or text files in this folder"
                                : "no recordings in this folder; add --text for text files")
                .forEach((name, file) -> inputs.add(new Input(name, file)));
        return inputs;
    }

    /** Refuses to go on if a result would take the place of an input. */
    public static void protect(List<Input> inputs, Path out) throws IOException {
        Set<Path> atRisk = new HashSet<>();
        for (Input input : inputs) {
            Path real = input.file().toFile().getCanonicalFile().toPath();
            if (isResult(real)) {
                atRisk.add(real);
            }
        }
        for (int i = 0; i < inputs.size() && !atRisk.isEmpty(); i++) {
            Path result = inputs.get(i).redacted(out);
            if (atRisk.contains(result.toFile().getCanonicalFile().toPath())) {
                throw new BadInputException(result + " is an input, and would be overwritten; choose another --out");
            }
        }
    }

    public boolean isText() {
        return isText(file);
    }

    public boolean isJsonLines() {
        return name.toLowerCase(Locale.ROOT).matches("(?s).*\\.(jsonl|ndjson)");
    }

    public Path redacted(Path out) {
        return out.resolve(isText() ? name.replaceFirst("\\.\\w+$", ".redacted$0") : name + ".redacted.wav");
    }

    public Path transcript(Path out) {
        return out.resolve(name + ".transcript.json");
    }

    public Path captions(Path out) {
        return out.resolve(name + ".transcript.vtt");
    }

    Path summary(Path out) {
        return out.resolve(name + ".summary.json");
    }

    List<Path> results(Path out) {
        return isText() ? List.of(redacted(out)) : List.of(redacted(out), transcript(out), captions(out));
    }

    private static boolean isText(Path file) {
        return TEXT.matcher(file.getFileName().toString()).matches();
    }

    private static boolean isResult(Path file) {
        return RESULT.matcher(file.getFileName().toString()).matches();
    }
}
