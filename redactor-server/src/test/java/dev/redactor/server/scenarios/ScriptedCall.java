package dev.redactor.server.scenarios;

import dev.redactor.asr.decoder.LanguageModel;
import dev.redactor.core.Call;
import dev.redactor.core.CallEvents;
import dev.redactor.core.CallerFrame;
import dev.redactor.core.Frames;
import dev.redactor.core.MaskingPolicy;
import dev.redactor.core.Side;
import dev.redactor.core.dialogue.CueClassifier;
import dev.redactor.core.evidence.Hypothesis;
import dev.redactor.core.evidence.ModelText;
import dev.redactor.core.evidence.NumberWords;
import dev.redactor.core.evidence.PhraseReading;
import dev.redactor.core.evidence.PhraseRequest;
import dev.redactor.core.evidence.Text;
import dev.redactor.core.evidence.Utterance;
import dev.redactor.core.evidence.Word;
import dev.redactor.core.frontier.ReleasedFrame;
import dev.redactor.core.transcript.MaskedLine;
import dev.redactor.core.values.Capture;
import dev.redactor.core.values.Secret;
import dev.redactor.core.values.SecretType;
import dev.redactor.nlu.cues.LogisticCues;
import dev.redactor.nlu.numbers.SpokenNumbers;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Drives the core with the real classifier and number reader, and recognisers that hear what the script says. Time is
 * a counter. A word is 300 ms. "four=for" is the word "four", misheard as "for"; a phrase reads as it was heard.
 */
final class ScriptedCall implements CallEvents {
    private static final int WORD = Frames.ofMs(300);
    private static final int LAG = Frames.ofMs(140);
    private static final int READING_TIME = Frames.ofMs(80);
    private static final CueClassifier CUES = load(LogisticCues.FILE, LogisticCues::new);
    private static final LanguageModel LANGUAGE = load("language.arpa.gz", LanguageModel::new);

    private record Spoken(Side side, String said, Word heard, float number) {}

    private record Finished(Side side, List<Word> words) {}

    final Call call;
    final List<Capture> captures = new ArrayList<>();
    final List<String> menuKeys = new ArrayList<>();
    final List<String> lines = new ArrayList<>();
    final List<String> progress = new ArrayList<>();
    int readingTime = READING_TIME;
    Function<List<String>, PhraseReading> phraseModel = words -> PhraseReading.of(words, LANGUAGE.fluency(words));
    boolean recogniserRuns = true;
    boolean secondLookRuns = true;
    /** What the second look hears in place of each of these words. */
    Map<String, String> secondLookMends = Map.of();
    /** Of each word that is scripted from now on. */
    float misfit = Float.POSITIVE_INFINITY;

    int readings;
    int looks;

    private final List<Spoken> script = new ArrayList<>();
    private final Map<Integer, Finished> finished = new HashMap<>();
    private final Map<Integer, Character> keys = new HashMap<>();
    private final List<ReleasedFrame.Kind> verdicts = new ArrayList<>();
    private final TreeMap<Integer, List<PhraseRequest>> due = new TreeMap<>();
    private int cursor = Frames.ofMs(500);
    private int now;

    ScriptedCall() {
        this(MaskingPolicy.DEFAULT);
    }

    ScriptedCall(MaskingPolicy policy) {
        call = new Call(
                CUES,
                new SpokenNumbers(Clock.fixed(Instant.parse("2027-01-04T00:00:00Z"), ZoneOffset.UTC)),
                policy,
                this);
    }

    ScriptedCall agent(String text) {
        return say(Side.AGENT, text);
    }

    ScriptedCall caller(String text) {
        return say(Side.CALLER, text);
    }

    ScriptedCall keys(String pressed) {
        for (int i = 0; i < pressed.length(); i++) {
            keys.put(cursor, pressed.charAt(i));
            script.add(new Spoken(Side.CALLER, "key", new Word("", cursor, cursor + Frames.ofMs(100), 1), 0));
            cursor += WORD;
        }
        return this;
    }

    /** Adds to the half second between turns; a negative pause makes them overlap. */
    ScriptedCall pause(int ms) {
        cursor += Frames.ofMs(ms);
        return this;
    }

    /** Plays all that is scripted so far. */
    ScriptedCall play() {
        for (; now < cursor; now++) {
            step();
        }
        return this;
    }

    ScriptedCall finish() {
        return pause(5000).play();
    }

    ScriptedCall hangUp() {
        play().call.hangUp(now - Frames.ofMs(500));
        return this;
    }

    /** The caller's words of which the agent heard any part. */
    String heard() {
        return script.stream()
                .filter(word -> word.side() == Side.CALLER)
                .filter(word -> IntStream.range(
                                word.heard().start(),
                                Math.min(verdicts.size(), word.heard().end()))
                        .anyMatch(frame -> verdicts.get(frame).isOriginal()))
                .map(Spoken::said)
                .collect(Collectors.joining(" "));
    }

    List<String> values() {
        return captures.stream()
                .map(each -> each.type().label() + " " + each.value().reveal() + " " + each.status())
                .toList();
    }

    @Override
    public void released(ReleasedFrame frame) {
        verdicts.add(frame.kind());
    }

    @Override
    public void wantsRead(PhraseRequest request) {
        readings += request.candidates().isEmpty() ? 1 : 0;
        looks += request.candidates().isEmpty() ? 0 : 1;
        due.computeIfAbsent(now + readingTime, unused -> new ArrayList<>()).add(request);
    }

    @Override
    public void captured(Capture capture) {
        captures.add(capture);
    }

    @Override
    public void menuKeys(Secret sent) {
        menuKeys.add(sent.reveal());
    }

    @Override
    public void said(MaskedLine line) {
        lines.add(line.side() + " " + String.join(" ", line.words()));
    }

    @Override
    public void valueProgress(@Nullable SecretType type, int digits) {
        progress.add((type == null ? "none" : type.label()) + " " + digits);
    }

    private ScriptedCall say(Side side, String text) {
        List<String[]> words = Arrays.stream(text.split(" ", -1))
                .map(word -> word.split("=", -1))
                .toList();
        List<String> heard = words.stream().map(word -> word[word.length - 1]).toList();
        List<Word> timed = new ArrayList<>();
        for (int i = 0; i < words.size(); i++, cursor += WORD) {
            boolean everyday = heard.get(i).equals("one")
                    && heard.stream().filter(NumberWords::contains).count() == 1;
            timed.add(new Word(heard.get(i), cursor, cursor + WORD, 1, misfit));
            script.add(new Spoken(
                    side, words.get(i)[0], timed.get(i), NumberWords.contains(heard.get(i)) && !everyday ? 1 : 0));
        }
        finished.put(cursor + Frames.ofMs(240), new Finished(side, timed));
        return pause(500);
    }

    private void step() {
        char key = keys.getOrDefault(now - 2, CallerFrame.NO_KEY);
        call.push(new CallerFrame(new short[Frames.SAMPLES], (long) now * Frames.MS, key != CallerFrame.NO_KEY, key));
        int frame = now - LAG;
        if (recogniserRuns) {
            spokenAt(Side.CALLER, now).ifPresent(word -> call.numberProbability(now, word.number()));
        }
        if (recogniserRuns && frame >= 0) {
            for (Side side : Side.values()) {
                call.examined(
                        side,
                        frame,
                        spokenAt(side, frame)
                                .filter(word -> !word.heard().text().isEmpty())
                                .isPresent());
            }
            finished.forEach((end, utterance) -> report(frame, end, utterance));
        }
        for (PhraseRequest request : due.getOrDefault(now, List.of())) {
            if (secondLookRuns && !request.candidates().isEmpty()) {
                List<Word> mended = request.candidates().get(0).words().stream()
                        .map(word -> new Word(
                                secondLookMends.getOrDefault(word.text(), word.text()), word.start(), word.end(), 1))
                        .toList();
                call.read(request, PhraseReading.looked(List.of(new Hypothesis(mended, 0))));
                continue;
            }
            call.read(
                    request,
                    phraseModel.apply(script.stream()
                            .filter(word -> word.side() == request.side()
                                    && word.heard().middle() >= request.start()
                                    && word.heard().middle() < request.end())
                            .flatMap(word -> Text.words(word.heard().text()).stream())
                            .toList()));
        }
        call.advance();
    }

    private void report(int frame, int end, Finished utterance) {
        if (frame == end) {
            call.utterance(
                    utterance.side(),
                    new Utterance(
                            utterance.words().get(0).start(), end, List.of(new Hypothesis(utterance.words(), 0))));
        } else if (utterance.words().stream().anyMatch(word -> word.end() == frame)) {
            call.partial(
                    utterance.side(),
                    utterance.words().stream()
                            .filter(word -> word.end() <= frame)
                            .toList());
        }
    }

    private Optional<Spoken> spokenAt(Side side, int frame) {
        return script.stream()
                .filter(word -> word.side() == side
                        && word.heard().start() <= frame
                        && frame < word.heard().end())
                .findFirst();
    }

    private static <T> T load(String name, Function<Stream<String>, T> parser) {
        try {
            return ModelText.parse(
                    Files.newInputStream(Path.of(System.getProperty("redactor.home"), "models", name)), name, parser);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
