package dev.redactor.train.site;

import com.fasterxml.jackson.core.JacksonException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.redactor.core.BadInputException;
import dev.redactor.core.Side;
import dev.redactor.train.site.SiteCall.SiteTurn;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads a transcript file: the JSON that {@code redact} writes, or plain text. */
public final class Transcripts {
    private static final ObjectMapper JSON = new ObjectMapper();
    private static final long MOST_BYTES = 64 << 20;
    /** The streaming recogniser ends an utterance at about this gap. */
    private static final double PAUSE_SECONDS = 0.4;

    private static final Pattern SPEAKER = Pattern.compile("(?i)\\P{L}*+(agent|caller|customer)[^\\p{L}:]*:(.*)");
    /** A long text counts as several calls, so that some of it can be held out. */
    private static final int TURNS_A_CALL = 200;

    private static final int LINES_A_CALL_WITHOUT_SPEAKERS = 10;

    private record Said(Side speaker, String text, double start, double end) {}

    private static final class OpenTurn {
        final Side speaker;
        final StringBuilder text = new StringBuilder();
        double end;

        OpenTurn(Side speaker) {
            this.speaker = speaker;
        }
    }

    private Transcripts() {}

    static List<SiteCall> read(Path file, @Nullable Path recording) throws IOException {
        if (Files.size(file) > MOST_BYTES) {
            throw new BadInputException(file + ": a transcript may have up to " + (MOST_BYTES >> 20) + " MB; split it");
        }
        String name = file.getFileName().toString().toLowerCase(Locale.ROOT);
        if (name.endsWith(".json")) {
            return List.of(new SiteCall(turns(timedWords(file)), recording));
        }
        if (!name.endsWith(".txt")) {
            throw new BadInputException(file + ": a transcript is NAME.transcript.json or NAME.txt");
        }
        return plainText(lines(file));
    }

    public static List<String> lines(Path file) throws IOException {
        try {
            return Files.readString(file).replace("\uFEFF", "").lines().toList();
        } catch (CharacterCodingException e) {
            throw new BadInputException(file + ": not UTF-8 text", e);
        }
    }

    private static List<SiteCall> plainText(List<String> lines) {
        List<SiteTurn> turns = lines.stream()
                .filter(line -> !line.isBlank())
                .map(Transcripts::line)
                .toList();
        int size =
                turns.stream().anyMatch(turn -> turn.speaker() != null) ? TURNS_A_CALL : LINES_A_CALL_WITHOUT_SPEAKERS;
        List<SiteCall> calls = new ArrayList<>();
        for (int first = 0; first < turns.size(); first += size) {
            calls.add(new SiteCall(turns.subList(first, Math.min(turns.size(), first + size)), null));
        }
        return calls;
    }

    private static SiteTurn line(String line) {
        Matcher named = SPEAKER.matcher(line);
        if (!named.matches()) {
            return new SiteTurn(null, Stretches.of(line));
        }
        return new SiteTurn(
                named.group(1).equalsIgnoreCase("agent") ? Side.AGENT : Side.CALLER, Stretches.of(named.group(2)));
    }

    private static List<Said> timedWords(Path file) throws IOException {
        JsonNode words;
        try (InputStream bytes = Files.newInputStream(file)) {
            words = JSON.readTree(bytes).path("words");
        } catch (JacksonException e) {
            // Jackson's own message quotes the text, which may be a secret.
            throw new BadInputException(file
                    + (e.getLocation() == null
                            ? ""
                            : ", line " + e.getLocation().getLineNr()) + ": not valid JSON");
        }
        if (!words.isArray()) {
            throw new BadInputException(file + ": a transcript needs a list of words");
        }
        List<Said> said = new ArrayList<>();
        double start = 0;
        for (JsonNode word : words) {
            String channel = word.path("channel").asText().strip().toLowerCase(Locale.ROOT);
            if (!(channel.equals("caller") || channel.equals("agent")) || !word.hasNonNull("text")) {
                throw new BadInputException(
                        file + ": word " + (said.size() + 1) + " needs a text, and caller or agent as its channel");
            }
            start = word.path("start").asDouble(start); // A word that was put in by hand may have no times.
            said.add(new Said(
                    channel.equals("agent") ? Side.AGENT : Side.CALLER,
                    word.path("text").asText(),
                    start,
                    word.path("end").asDouble(Double.NaN)));
        }
        said.sort(Comparator.comparingDouble(Said::start));
        return said;
    }

    /** A turn goes on through the other side's "okay", as long as its speaker does not pause. */
    private static List<SiteTurn> turns(List<Said> words) {
        List<OpenTurn> turns = new ArrayList<>();
        Map<Side, OpenTurn> latest = new EnumMap<>(Side.class);
        Side lastSpeaker = null;
        for (Said word : words) {
            OpenTurn turn = latest.get(word.speaker());
            boolean flows = turn != null && word.start() - turn.end < PAUSE_SECONDS;
            if (turn == null || (!flows && word.speaker() != lastSpeaker)) {
                turn = new OpenTurn(word.speaker());
                turns.add(turn);
                latest.put(word.speaker(), turn);
            }
            turn.text
                    .append(word.start() - turn.end >= PAUSE_SECONDS ? ". " : " ")
                    .append(word.text());
            turn.end = word.end();
            lastSpeaker = word.speaker();
        }
        return turns.stream()
                .map(turn -> new SiteTurn(turn.speaker, Stretches.of(turn.text.toString())))
                .toList();
    }
}
