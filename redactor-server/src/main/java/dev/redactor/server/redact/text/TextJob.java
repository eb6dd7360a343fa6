package dev.redactor.server.redact.text;

import com.fasterxml.jackson.core.JacksonException;
import dev.redactor.core.BadInputException;
import dev.redactor.server.redact.Batch;
import dev.redactor.server.redact.Input;
import dev.redactor.server.redact.Masking;
import dev.redactor.server.redact.Summary;
import dev.redactor.server.replay.Outputs;
import java.io.IOException;
import java.io.Reader;
import java.io.Writer;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.Path;

/** Redacts a chat log or a transcript, line by line. */
public record TextJob(Masking masking, Path out) implements Batch.Job {
    private static final int LONGEST_LINE = 1 << 22;

    @Override
    public void run(Input input, Outputs outputs, Summary summary) throws IOException {
        JsonLines json = input.isJsonLines() ? new JsonLines() : null;
        int number = 1;
        try (Reader reader = Files.newBufferedReader(input.file());
                Writer writer = Files.newBufferedWriter(outputs.draft(input.redacted(out)))) {
            MaskedText text = new MaskedText(masking, writer, summary);
            for (String line = nextLine(reader, number); !line.isEmpty(); line = nextLine(reader, ++number)) {
                text.add(line, json == null ? PlainLines.fields(line) : json.fields(line));
            }
            text.finish();
        } catch (CharacterCodingException e) {
            throw new BadInputException("it is not UTF-8 text; save it as UTF-8", e);
        } catch (JacksonException e) {
            // The parser's own message would quote the line.
            throw new BadInputException("line " + number + " is not JSON, or is nested too deeply", e);
        }
    }

    /** With its line break, which is to be kept as it is. Empty at the end. */
    private static String nextLine(Reader reader, int number) throws IOException {
        StringBuilder line = new StringBuilder();
        for (int next = 0; next != '\n' && next != '\r' && (next = reader.read()) >= 0; ) {
            if (line.append((char) next).length() > LONGEST_LINE) {
                throw new BadInputException("line " + number + " is longer than " + LONGEST_LINE + " characters");
            }
            if (next == '\r') {
                reader.mark(1);
                if (reader.read() == '\n') {
                    line.append('\n');
                } else {
                    reader.reset();
                }
            }
        }
        return line.toString();
    }
}
