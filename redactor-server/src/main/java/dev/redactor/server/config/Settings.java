package dev.redactor.server.config;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.core.JacksonException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.dataformat.toml.TomlMapper;
import dev.redactor.core.BadInputException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The raw settings: the defaults, then the file, then the environment. It remembers where each came from. */
public final class Settings {
    private static final TomlMapper TOML = new TomlMapper();

    private record Setting(JsonNode value, String origin) {}

    private final Map<String, Setting> settings = new HashMap<>();

    public Settings(@Nullable Path file, Map<String, String> environment) throws IOException {
        try (InputStream defaults = Settings.class.getResourceAsStream("/redactor.toml")) {
            flatten(TOML.readTree(defaults))
                    .forEach((key, value) -> settings.put(key, new Setting(value, "the defaults")));
        }
        if (file != null) {
            read(file);
        }
        for (String key : List.copyOf(settings.keySet())) {
            String variable = "REDACTOR_" + key.replace('.', '_').toUpperCase(Locale.ROOT);
            String text = environment.get(variable);
            if (text != null) {
                set(key, text, variable);
            }
        }
    }

    /** Sets a key from text, as the environment or a command line gives it. */
    public void set(String key, String text, String origin) {
        JsonNode value = TOML.getNodeFactory().textNode(text);
        if (!get(key).isTextual() && text.matches("true|false")) {
            value = TOML.getNodeFactory().booleanNode(Boolean.parseBoolean(text));
        } else if (!get(key).isTextual() && text.matches("-?\\d{1,9}")) {
            value = TOML.getNodeFactory().numberNode(Integer.parseInt(text));
        }
        put(key, value, origin);
    }

    String text(String key) {
        return get(key).asText();
    }

    boolean flag(String key) {
        return get(key).asBoolean();
    }

    int number(String key, int lowest, int highest) {
        JsonNode value = get(key);
        if (!value.isInt() || value.asInt() < lowest || value.asInt() > highest) {
            throw refusal(key, "must be a whole number from " + lowest + " to " + highest);
        }
        return value.asInt();
    }

    BadInputException refusal(String key, String reason) {
        return new BadInputException(requireNonNull(settings.get(key)).origin() + ": " + key + " " + reason);
    }

    private JsonNode get(String key) {
        return requireNonNull(settings.get(key)).value();
    }

    private void put(String key, JsonNode value, String origin) {
        Setting before = settings.put(key, new Setting(value, origin));
        if (before == null) {
            throw refusal(key, "is not a setting");
        }
        JsonNode kind = before.value();
        if (kind.getNodeType() != value.getNodeType()) {
            throw refusal(
                    key,
                    "must be "
                            + (kind.isTextual() ? "text in quotes" : kind.isBoolean() ? "true or false" : "a number"));
        }
    }

    private void read(Path file) throws IOException {
        if (Files.isDirectory(file)) {
            throw new BadInputException(file + ": a folder, where a TOML file is needed");
        }
        try {
            String text = Files.readString(file).replaceFirst("^\uFEFF", "");
            flatten(TOML.readTree(text)).forEach((key, value) -> put(key, value, file + ", line " + lineOf(key, text)));
        } catch (CharacterCodingException e) {
            throw new BadInputException(file + ": not UTF-8 text, as TOML must be", e);
        } catch (JacksonException e) {
            String line =
                    e.getLocation() == null ? "" : ", line " + e.getLocation().getLineNr();
            throw new BadInputException(file + line + ": not valid TOML: " + e.getOriginalMessage(), e);
        }
    }

    /** The parser keeps no positions, so this looks for the key's last part at or after its table. */
    private static int lineOf(String key, String text) {
        List<String> lines = text.lines().toList();
        int line = 0;
        for (String part : key.split("\\.", -1)) {
            Pattern named = Pattern.compile("^[^#]*?(?<!\\w)" + Pattern.quote(part) + "[\"']?\\s*[\\].=]");
            while (line < lines.size() - 1 && !named.matcher(lines.get(line)).find()) {
                line++;
            }
        }
        return line + 1;
    }

    private static Map<String, JsonNode> flatten(JsonNode tables) {
        Map<String, JsonNode> flat = new LinkedHashMap<>();
        for (Map.Entry<String, JsonNode> table : tables.properties()) {
            if (table.getValue() instanceof ObjectNode keys) {
                keys.properties().forEach(key -> flat.put(table.getKey() + "." + key.getKey(), key.getValue()));
            } else {
                flat.put(table.getKey(), table.getValue());
            }
        }
        return flat;
    }
}
