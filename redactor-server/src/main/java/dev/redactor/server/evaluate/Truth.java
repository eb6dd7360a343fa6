package dev.redactor.server.evaluate;

import com.fasterxml.jackson.core.JacksonException;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.redactor.core.BadInputException;
import dev.redactor.core.Frames;
import dev.redactor.core.Side;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** What was really said in a labelled call. */
public record Truth(String scenario, List<Value> secrets, List<Said> words) {
    private static final ObjectMapper JSON =
            new ObjectMapper().disable(DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES);

    public record Value(String type, String value, String via) {}

    /** {@code role} is secret, keep, number or either; for a secret, {@code secret} is its value's index. */
    public record Said(String channel, String text, double start, double end, String role, int secret) {
        public Side side() {
            return "caller".equals(channel) ? Side.CALLER : Side.AGENT;
        }

        public int firstFrame() {
            return (int) Math.round(start * 1000 / Frames.MS);
        }

        public int endFrame() {
            return (int) Math.round(end * 1000 / Frames.MS);
        }

        public boolean isSecret() {
            return "secret".equals(role);
        }
    }

    /** The labels that lie beside a recording. */
    public static Truth beside(Path recording, String name) throws IOException {
        Path labels = recording.resolveSibling(name + ".json");
        return read(Files.newInputStream(labels), labels.toString());
    }

    public static Truth read(InputStream json, String name) throws IOException {
        try (json) {
            Truth truth = JSON.readValue(json, Truth.class);
            if (truth == null || truth.secrets == null || truth.words == null || !truth.isConsistent()) {
                throw new BadInputException(
                        name + ": needs secrets (type, value) and words (channel, text, start, end, role)");
            }
            return truth;
        } catch (JacksonException e) {
            // Jackson's own message quotes the text, which may be a secret.
            String line =
                    e.getLocation() == null ? "" : ", line " + e.getLocation().getLineNr();
            throw new BadInputException(name + line + ": not the JSON of a labelled call");
        }
    }

    private boolean isConsistent() {
        return secrets.stream().allMatch(secret -> secret != null && secret.type != null && secret.value != null)
                && words.stream()
                        .allMatch(word -> word != null
                                && word.text != null
                                && word.role != null
                                && word.start >= 0
                                && word.start <= word.end
                                && ("caller".equals(word.channel) || "agent".equals(word.channel))
                                && (!word.isSecret() || (word.secret >= 0 && word.secret < secrets.size())));
    }
}
