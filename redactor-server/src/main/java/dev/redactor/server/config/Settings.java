package dev.redactor.server.config;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.core.JacksonException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.dataformat.toml.TomlMapper;
import dev.redactor.core.BadInputException;
import dev.redactor.server.webhook.Webhooks;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The raw settings: the defaults, then the file, then the environment. It remembers where each came from. */
public final class Settings {
    static final String TYPES = "types.";

    private static final TomlMapper TOML = new TomlMapper();

    private record Setting(JsonNode value, String origin) {}

    private final Map<String, Setting> defaults;
    private final Map<String, Setting> settings = new HashMap<>();
    private final List<String> types = new ArrayList<>();

    public Settings(@Nullable Path file, Map<String, String> environment) throws IOException {
        try (InputStream shipped = Settings.class.getResourceAsStream("/redactor.toml")) {
            flatten(TOML.readTree(shipped))
                    .forEach((key, value) -> settings.put(key, new Setting(value, "the defaults")));
        }
        defaults = Map.copyOf(settings);
        if (file != null) {
            read(file);
        }
        environment.forEach((variable, text) -> {
            String key = variable.toLowerCase(Locale.ROOT).replaceFirst("^redactor_([a-z]+)_", "$1.");
            String table = key.substring(0, key.indexOf('.') + 1);
            boolean isOurs = variable.startsWith("REDACTOR_")
                    && !table.isEmpty()
                    && settings.keySet().stream().anyMatch(known -> known.startsWith(table));
            if (isOurs && !variable.equals(Webhooks.KEY_VARIABLE)) {
                set(key, text, variable);
            }
        });
    }

    /** Sets a key from text, as the environment or a command line gives it. */
    public void set(String key, String text, String origin) {
        JsonNode value = TOML.getNodeFactory().textNode(text);
        JsonNode kind = settings.containsKey(key) ? get(key) : value;
        if (kind.isBoolean() && text.matches("true|false")) {
            value = TOML.getNodeFactory().booleanNode(Boolean.parseBoolean(text));
        } else if (kind.isNumber() && text.matches("-?\\d{1,9}")) {
            value = TOML.getNodeFactory().numberNode(Integer.parseInt(text));
        } else if (kind.isArray()) {
            value = TOML.valueToTree(text.strip().split("\\s*,\\s*", -1));
        }
        put(key, value, origin);
    }

    /** Puts back the default of each key that starts with one of these. */
    public void reset(String... prefixes) {
        defaults.forEach((key, setting) -> {
            if (Stream.of(prefixes).anyMatch(key::startsWith)) {
                settings.put(key, setting);
            }
        });
    }

    /** The tables that define the site's own types, such as "types.pin". */
    List<String> types() {
        return types;
    }

    String text(String key) {
        return get(key).asText();
    }

    List<String> list(String key) {
        return get(key).valueStream().map(JsonNode::asText).toList();
    }

    File file(String key) {
        File file = new File(text(key));
        if (!file.isFile() || !file.canRead()) {
            throw refusal(key, "must name a readable file");
        }
        return file;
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

    JsonNode get(String key) {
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
                            + switch (kind.getNodeType()) {
                                case STRING -> "text in quotes";
                                case BOOLEAN -> "true or false";
                                case ARRAY -> "a list in square brackets";
                                default -> "a number";
                            });
        }
    }

    /** A type's keys are the file's own, so {@link TypeSettings} checks them. */
    private void putType(String table, JsonNode keys, UnaryOperator<String> originOf) {
        types.add(table);
        settings.put(table, new Setting(keys, originOf.apply(table)));
        for (Map.Entry<String, JsonNode> each : keys.properties()) {
            String key = table + "." + each.getKey();
            settings.put(key, new Setting(each.getValue(), originOf.apply(key)));
        }
    }

    private void read(Path file) throws IOException {
        if (Files.isDirectory(file)) {
            throw new BadInputException(file + ": a folder, where a TOML file is needed");
        }
        try {
            String text = Files.readString(file).replaceFirst("^\uFEFF", "");
            flatten(TOML.readTree(text)).forEach((key, value) -> {
                if (key.startsWith(TYPES)) {
                    putType(key, value, each -> file + ", line " + lineOf(each, text));
                } else {
                    put(key, value, file + ", line " + lineOf(key, text));
                }
            });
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
