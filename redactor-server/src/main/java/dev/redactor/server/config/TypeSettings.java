package dev.redactor.server.config;

import com.fasterxml.jackson.databind.JsonNode;
import dev.redactor.core.dialogue.Meaning;
import dev.redactor.core.dialogue.SiteTypes;
import dev.redactor.core.values.Checksum;
import dev.redactor.core.values.SecretType;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Checks the table that defines one of the site's own types. */
final class TypeSettings {
    private static final List<String> KEYS = List.of("cues", "length", "checksum", "secret");
    /** A name goes as it is into metrics, logs, pages and transcripts. */
    private static final Pattern NAME = Pattern.compile("[a-z][a-z0-9_]{0,31}");
    /** What transcripts put in place of other things that they mask. */
    private static final Set<String> PLACEHOLDERS = Set.of("number", "person", "city");

    private static final int LONGEST_SECRET = 32;
    /** The shortest card number has one digit more. */
    private static final int LONGEST_HARMLESS = 12;

    private static final int ROUTING_DIGITS = 9;

    private final Settings settings;
    private final String table;
    private final JsonNode keys;

    private TypeSettings(Settings settings, String table) {
        this.settings = settings;
        this.table = table;
        keys = settings.get(table);
    }

    static SiteTypes of(Settings settings) {
        Map<String, Meaning> phrases = new LinkedHashMap<>();
        for (String table : settings.types()) {
            new TypeSettings(settings, table).addTo(phrases);
        }
        return new SiteTypes(Collections.unmodifiableMap(phrases));
    }

    private void addTo(Map<String, Meaning> phrases) {
        require(keys.isObject(), "must be a table of its own, such as [types.pin]");
        keys.fieldNames()
                .forEachRemaining(key -> require(KEYS.contains(key), key, "is not a setting; a type has " + KEYS));
        Meaning meaning = meaning(name());
        for (String spelling : spellings()) {
            require(phrases.put(spelling, meaning) == null, "cues", "repeats a phrase of an earlier type: " + spelling);
        }
    }

    private String name() {
        String name = table.substring(Settings.TYPES.length());
        require(
                NAME.matcher(name).matches(),
                "needs a name of up to 32 lower-case letters, digits and underscores, with a letter first");
        require(
                !PLACEHOLDERS.contains(name)
                        && Stream.of(SecretType.BuiltIn.values())
                                .noneMatch(type -> type.label().equals(name)),
                "has a name that is built in");
        return name;
    }

    private List<String> spellings() {
        require(keys.has("cues"), "needs cues, such as cues = [\"member number\"]");
        JsonNode cues = keys.path("cues");
        require(
                cues.isArray() && !cues.isEmpty() && cues.valueStream().allMatch(JsonNode::isTextual),
                "cues",
                "must list one or more phrases, in quotes and square brackets");
        List<String> spellings = cues.valueStream()
                .map(cue -> SiteTypes.spelling(cue.asText()))
                .distinct()
                .toList();
        require(
                spellings.stream()
                        .allMatch(each -> each.length() <= SiteTypes.LONGEST_PHRASE
                                && each.chars().anyMatch(Character::isLetter)),
                "cues",
                "must each have a word that is no number, and at most " + SiteTypes.LONGEST_PHRASE + " letters");
        return spellings;
    }

    private Meaning meaning(String name) {
        require(keys.has("length"), "needs a length, such as length = 4");
        require(!keys.has("secret") || keys.path("secret").isBoolean(), "secret", "must be true or false");
        JsonNode length = keys.path("length");
        JsonNode fewest = length.size() == 2 ? length.path(0) : length;
        JsonNode most = length.size() == 2 ? length.path(1) : length;
        require(
                fewest.isInt()
                        && most.isInt()
                        && fewest.asInt() >= 1
                        && fewest.asInt() <= most.asInt()
                        && most.asInt() <= LONGEST_SECRET,
                "length",
                "must be a whole number from 1 to " + LONGEST_SECRET + ", or the fewest and most digits, as in [4, 6]");
        Checksum checksum = checksum();
        if (keys.path("secret").asBoolean(true)) {
            require(
                    checksum != Checksum.ROUTING
                            || (fewest.asInt() == ROUTING_DIGITS && most.asInt() == ROUTING_DIGITS),
                    "length",
                    "must be " + ROUTING_DIGITS + " for the routing checksum");
            return Meaning.listedSecret(new SecretType.Site(name, fewest.asInt(), most.asInt(), checksum));
        }
        require(
                most.asInt() <= LONGEST_HARMLESS,
                "length",
                "must be at most " + LONGEST_HARMLESS + " for a harmless type, or a whole card number could be heard");
        require(checksum == Checksum.NONE, "checksum", "is for secrets: a harmless number is heard before it ends");
        return Meaning.listedHarmless(most.asInt());
    }

    private Checksum checksum() {
        List<String> names = Stream.of(Checksum.values())
                .map(each -> each.name().toLowerCase(Locale.ROOT))
                .toList();
        String chosen = keys.path("checksum").asText("none").toLowerCase(Locale.ROOT);
        require(names.contains(chosen), "checksum", "must be one of " + names);
        return Checksum.valueOf(chosen.toUpperCase(Locale.ROOT));
    }

    private void require(boolean holds, String reason) {
        if (!holds) {
            throw settings.refusal(table, reason);
        }
    }

    private void require(boolean holds, String key, String reason) {
        if (!holds) {
            throw settings.refusal(table + "." + key, reason);
        }
    }
}
