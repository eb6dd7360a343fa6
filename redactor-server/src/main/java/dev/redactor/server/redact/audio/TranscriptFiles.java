package dev.redactor.server.redact.audio;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.redactor.core.Frames;
import dev.redactor.core.Side;
import dev.redactor.core.evidence.Word;
import dev.redactor.core.stored.Passage;
import dev.redactor.core.stored.Token;
import dev.redactor.server.redact.JsonList;
import dev.redactor.server.redact.Summary;
import java.io.Closeable;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.PriorityQueue;
import java.util.Queue;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Writes masked passages as JSON words, as WebVTT cues and into the summary. A run of masked words becomes one. */
final class TranscriptFiles implements Closeable {
    /** A value goes on in the same cue after a pause this long, */
    private static final int PAUSE_IN_VALUE = Frames.ofMs(5000);
    /** unless the cue is already this long. */
    private static final int LONGEST_CUE = Frames.ofMs(30_000);

    private record Entry(Side side, Word word, @Nullable String label, long order) {}

    private final JsonList words;
    private final Writer captions;
    private final Summary summary;
    private final List<Entry> cue = new ArrayList<>();
    /** When both talk at once, their words interleave. */
    private final Queue<Entry> unwritten = new PriorityQueue<>(
            Comparator.<Entry>comparingInt(entry -> entry.word().start()).thenComparingLong(Entry::order));

    private long entries;

    TranscriptFiles(Path json, Path vtt, Summary summary) throws IOException {
        this.summary = summary;
        words = new JsonList(json, Map.of(), "words");
        captions = Files.newBufferedWriter(vtt).append("WEBVTT\n");
    }

    void add(Passage passage) throws IOException {
        List<Token> tokens = passage.tokens().stream()
                .filter(token -> token.label() != null || token.kind() != Token.Kind.UNREAD)
                .toList();
        if (tokens.isEmpty()) {
            return;
        }
        if (!continuesMask(passage.side(), tokens.get(0))
                || passage.end() - cue.get(0).word().start() > LONGEST_CUE) {
            endCue(passage.start());
        }
        for (Token token : tokens) {
            Word word = token.word();
            if (continuesMask(passage.side(), token)) {
                Word before = cue.remove(cue.size() - 1).word();
                word = new Word("", before.start(), word.end(), Math.max(before.confidence(), word.confidence()));
            }
            String text = token.label() == null ? word.text() : "[" + token.label() + "]";
            cue.add(new Entry(
                    passage.side(),
                    new Word(text, word.start(), word.end(), word.confidence()),
                    token.label(),
                    entries++));
        }
    }

    void finish() throws IOException {
        endCue(Integer.MAX_VALUE);
        words.finish(Map.of());
    }

    @Override
    public void close() throws IOException {
        try (words) {
            captions.close();
        }
    }

    private boolean continuesMask(Side side, Token token) {
        Entry last = cue.isEmpty() ? null : cue.get(cue.size() - 1);
        return last != null
                && last.side() == side
                && last.label() != null
                && last.label().equals(token.label())
                && token.word().start() - last.word().end() <= PAUSE_IN_VALUE;
    }

    /** No later word begins before {@code settled}. */
    private void endCue(int settled) throws IOException {
        if (!cue.isEmpty()) {
            String text = cue.stream().map(entry -> entry.word().text()).collect(Collectors.joining(" "));
            captions.write(String.format(
                    "\n%s --> %s\n<v %s>%s\n",
                    clock(cue.get(0).word().start()),
                    clock(cue.get(cue.size() - 1).word().end()),
                    name(cue.get(0).side()),
                    text.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;")));
            unwritten.addAll(cue);
            cue.clear();
        }
        while (!unwritten.isEmpty() && unwritten.element().word().start() < settled) {
            write(unwritten.remove());
        }
    }

    private void write(Entry entry) throws IOException {
        Word word = entry.word();
        ObjectNode fields = JsonList.object()
                .put("channel", name(entry.side()))
                .put("text", word.text())
                .put("start", word.start() * (long) Frames.MS / 1000.0)
                .put("end", word.end() * (long) Frames.MS / 1000.0)
                .put("confidence", Math.round(word.confidence() * 100) / 100.0);
        words.add(fields);
        if (entry.label() != null) {
            summary.add(entry.label(), fields.retain("channel", "start", "end"));
        }
    }

    private static String name(Side side) {
        return side.name().toLowerCase(Locale.ROOT);
    }

    private static String clock(int frame) {
        Duration time = Duration.ofMillis((long) frame * Frames.MS);
        return String.format(
                Locale.ROOT,
                "%02d:%02d:%02d.%03d",
                time.toHours(),
                time.toMinutesPart(),
                time.toSecondsPart(),
                time.toMillisPart());
    }
}
