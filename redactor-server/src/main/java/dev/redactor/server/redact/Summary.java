package dev.redactor.server.redact;

import com.fasterxml.jackson.core.JacksonException;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.TreeMap;

/** What was masked where in one input. It also names the input's state and the options, which is how a run resumes. */
public final class Summary implements Closeable {
    private static final String SOURCE = "source";

    private final JsonList masks;
    private final Map<String, Integer> counts = new TreeMap<>();

    Summary(Path file, JsonNode source) throws IOException {
        masks = new JsonList(file, Map.of(SOURCE, source), "masked");
    }

    /** Whether the file is a summary of this very source. */
    static boolean describes(Path file, JsonNode source) throws IOException {
        if (!Files.isRegularFile(file)) {
            return false;
        }
        try (JsonParser json = JsonList.JSON.createParser(Files.newInputStream(file))) {
            json.nextToken();
            return SOURCE.equals(json.nextFieldName())
                    && json.nextToken() != null
                    && source.toString().equals(json.readValueAsTree().toString());
        } catch (JacksonException e) {
            return false;
        }
    }

    /** {@code place} has the fields that say where. */
    public void add(String type, ObjectNode place) throws IOException {
        counts.merge(type, 1, Integer::sum);
        masks.add(JsonList.object().put("type", type).setAll(place));
    }

    Map<String, Integer> finish() throws IOException {
        masks.finish(Map.of("counts", counts));
        return counts;
    }

    @Override
    public void close() throws IOException {
        masks.close();
    }
}
