package dev.redactor.train.corpus;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.redactor.core.Side;
import dev.redactor.core.dialogue.Cue;
import dev.redactor.core.evidence.ModelText;
import dev.redactor.core.values.SecretType;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads training dialogues: generated ones, STAR and MultiDoGO. */
public final class Dialogues {
    private static final ObjectMapper JSON = new ObjectMapper();

    private static final Map<String, Cue> MULTIDOGO_SLOTS = new HashMap<>();
    /** A shorter opening, such as "it is", says nothing of the type without the question that MultiDoGO leaves out. */
    private static final int TELLING_OPENING = 3;

    private static final Pattern STAR_SMALL =
            Pattern.compile("_ask_.*(time|day|date|size|number_of|price|room_number|num_|floor)");
    private static final Pattern STAR_REFERENCE = Pattern.compile("_ask_(booking_number|flight_id)");
    private static final Pattern STAR_UNTYPED = Pattern.compile("_ask_(pin|dob|code|question)");
    private static final Pattern FIRST_NUMERAL = Pattern.compile("\\S*\\d");

    static {
        Map.of(
                        Cue.CARD_NUMBER, "card_number",
                        Cue.SSN, "ssn",
                        Cue.BANK_ACCOUNT, "account_number",
                        Cue.ZIP, "current_zipcode new_zipcode",
                        Cue.PHONE, "phonenumber phone_number",
                        Cue.REFERENCE, "booking_confirmation_number claimid policyid item_code",
                        Cue.SMALL, "cost transferamount charge_amount charge_date start_date quantity address")
                .forEach((cue, slots) -> List.of(slots.split(" ", -1)).forEach(slot -> MULTIDOGO_SLOTS.put(slot, cue)));
    }

    private Dialogues() {}

    public static List<List<Turn>> generated(Path file) throws IOException {
        return jsonLines(
                Files.readAllLines(file),
                turn -> new Turn(
                        side(turn),
                        turn.required("text").asText(),
                        Cue.valueOf(upper(turn.required("cue"))),
                        turn.path("number").asText(),
                        turn.has("gave") ? SecretType.BuiltIn.valueOf(upper(turn.get("gave"))) : null));
    }

    public static List<List<Turn>> star(Path folder) throws IOException {
        return jsonLines(gunzip(folder.resolve("dialogues.jsonl.gz")), Dialogues::starTurn);
    }

    public static List<List<Turn>> multidogo(Path folder) throws IOException {
        Map<String, List<Turn>> byId = new LinkedHashMap<>();
        try (Stream<Path> files = Files.list(folder)) {
            for (Path file : files.filter(each -> each.toString().endsWith(".tsv.gz"))
                    .sorted()
                    .toList()) {
                gunzip(file).stream()
                        .skip(1)
                        .map(line -> line.split("\t", -1))
                        .filter(fields -> fields.length > 4)
                        .forEach(fields -> byId.computeIfAbsent(fields[0], id -> new ArrayList<>())
                                .add(multidogoTurn(fields[3].split(" ", -1), fields[4].split(" ", -1))));
            }
        }
        return List.copyOf(byId.values());
    }

    private static Turn multidogoTurn(String[] tokens, String[] slots) {
        List<String> words = List.of(tokens);
        for (int i = 0; i < Math.min(tokens.length, slots.length); i++) {
            if (FIRST_NUMERAL.matcher(tokens[i]).lookingAt()) {
                Cue cue = i >= TELLING_OPENING ? MULTIDOGO_SLOTS.get(slots[i]) : null;
                String rest = String.join(" ", words.subList(i, words.size()));
                return new Turn(Side.CALLER, String.join(" ", words.subList(0, i)), cue, rest, null);
            }
        }
        boolean slotless = Arrays.stream(slots).noneMatch(MULTIDOGO_SLOTS::containsKey);
        return new Turn(Side.CALLER, String.join(" ", words), slotless ? Cue.NONE : null, "", null);
    }

    private static Turn starTurn(JsonNode turn) {
        String text = turn.required("text").asText();
        if (side(turn) == Side.AGENT) {
            return new Turn(Side.AGENT, text, starCue(turn.path("label").asText()), "", null);
        }
        Matcher numeral = FIRST_NUMERAL.matcher(text);
        if (!numeral.find()) {
            return new Turn(Side.CALLER, text, Cue.NONE, "", null);
        }
        String rest = text.substring(numeral.start());
        boolean small =
                numeral.start() > 12 && !Pattern.compile("\\d{4}").matcher(rest).find();
        return new Turn(Side.CALLER, text.substring(0, numeral.start()), small ? Cue.SMALL : null, rest, null);
    }

    private static @Nullable Cue starCue(String label) {
        if (label.isEmpty() || STAR_UNTYPED.matcher(label).find()) {
            return null;
        }
        if (label.equals("bank_ask_account_number")) {
            return Cue.BANK_ACCOUNT;
        }
        if (STAR_REFERENCE.matcher(label).find()) {
            return Cue.REFERENCE;
        }
        return STAR_SMALL.matcher(label).find() ? Cue.SMALL : Cue.MOVED_ON;
    }

    private static List<List<Turn>> jsonLines(List<String> lines, Function<JsonNode, Turn> reader) throws IOException {
        List<List<Turn>> dialogues = new ArrayList<>();
        for (String line : lines) {
            if (!line.isBlank()) {
                dialogues.add(JSON.readTree(line)
                        .required("turns")
                        .valueStream()
                        .map(reader)
                        .toList());
            }
        }
        return dialogues;
    }

    private static List<String> gunzip(Path file) throws IOException {
        return ModelText.parse(Files.newInputStream(file), file.toString(), Stream::toList);
    }

    private static Side side(JsonNode turn) {
        return Side.valueOf(upper(turn.required("role")));
    }

    private static String upper(JsonNode text) {
        return text.asText().toUpperCase(Locale.ROOT);
    }
}
