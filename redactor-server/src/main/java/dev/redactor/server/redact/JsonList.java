package dev.redactor.server.redact;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.util.DefaultIndenter;
import com.fasterxml.jackson.core.util.DefaultPrettyPrinter;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.SerializationFeature;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;

/** Writes a JSON object around one long list, an item a line, as the items come. */
public final class JsonList implements Closeable {
    static final ObjectMapper JSON = new ObjectMapper().disable(SerializationFeature.FLUSH_AFTER_WRITE_VALUE);

    private final JsonGenerator json;

    public JsonList(Path file, Map<String, ?> before, String name) throws IOException {
        json = JSON.createGenerator(Files.newOutputStream(file));
        json.setPrettyPrinter(new DefaultPrettyPrinter().withArrayIndenter(DefaultIndenter.SYSTEM_LINEFEED_INSTANCE));
        json.writeStartObject();
        write(before);
        json.writeArrayFieldStart(name);
    }

    public static ObjectNode object() {
        return JSON.createObjectNode();
    }

    public void add(JsonNode item) throws IOException {
        json.writeRawValue(item.toString());
    }

    public void finish(Map<String, ?> after) throws IOException {
        json.writeEndArray();
        write(after);
        json.writeEndObject();
        json.writeRaw('\n');
        json.flush();
    }

    @Override
    public void close() throws IOException {
        json.close();
    }

    private void write(Map<String, ?> fields) throws IOException {
        for (Map.Entry<String, ?> field : fields.entrySet()) {
            json.writeObjectField(field.getKey(), field.getValue());
        }
    }
}
