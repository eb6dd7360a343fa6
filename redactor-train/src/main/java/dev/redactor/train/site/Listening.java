package dev.redactor.train.site;

import ai.onnxruntime.OrtException;
import dev.redactor.asr.BatchRecogniser;
import dev.redactor.asr.SideRecogniser;
import dev.redactor.asr.StreamingModels;
import dev.redactor.core.Frames;
import dev.redactor.core.Side;
import dev.redactor.core.evidence.EvidenceSink;
import dev.redactor.core.evidence.NumberWords;
import dev.redactor.core.evidence.Utterance;
import dev.redactor.core.evidence.Word;
import dev.redactor.media.files.Recording;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import smile.math.distance.EditDistance;

/** Runs the streaming recogniser on a call's recording, and counts its word errors. Numbers are left out. */
public final class Listening implements EvidenceSink {
    /** Silence after the recording, which ends its last utterance. */
    private static final int CLOSING_FRAMES = Frames.ofMs(1000);

    private final List<Word> caller = new ArrayList<>();
    private final List<Word> agent = new ArrayList<>();
    /** The library compares strings, so each word stands as one character. */
    private final Map<String, Character> symbols = new HashMap<>();

    private Listening() {}

    public static long words(SiteCall call) {
        return call.words().filter(word -> !NumberWords.contains(word)).count();
    }

    public static int errors(SiteCall call, Path recording, StreamingModels models) throws IOException, OrtException {
        Listening listening = new Listening();
        boolean mixed = listening.hear(recording, models);
        String first = listening.symbols(Word.texts(listening.caller).stream());
        String second = listening.symbols(Word.texts(listening.agent).stream());
        if (mixed) {
            return distance(listening.symbols(call.words()), first + second);
        }
        String callers = listening.said(call, Side.CALLER);
        String agents = listening.said(call, Side.AGENT);
        // The transcript does not say which channel is whose.
        return Math.min(
                distance(callers, first) + distance(agents, second),
                distance(callers, second) + distance(agents, first));
    }

    @Override
    public void utterance(Side side, Utterance utterance) {
        (side == Side.CALLER ? caller : agent).addAll(utterance.best());
    }

    @Override
    public void examined(Side side, int frame, boolean speech) {}

    @Override
    public void missed(Side side, int frame) {}

    @Override
    public void numberProbability(int frame, float probability) {}

    @Override
    public void partial(Side side, List<Word> words) {}

    /** Says whether both speakers were on one channel. */
    private boolean hear(Path file, StreamingModels models) throws IOException, OrtException {
        List<SideRecogniser> sides =
                List.of(new SideRecogniser(models, Side.CALLER, this), new SideRecogniser(models, Side.AGENT, this));
        Recording.Frame silence = new Recording.Frame(new short[Frames.SAMPLES], new short[Frames.SAMPLES]);
        try (Recording recording = Recording.open(file);
                BatchRecogniser recogniser = new BatchRecogniser(models)) {
            for (int past = 0; past < CLOSING_FRAMES; ) {
                Recording.Frame frame = past == 0 ? recording.next() : null;
                if (frame == null) {
                    frame = silence;
                    past++;
                }
                sides.get(0).push(frame.caller());
                sides.get(1).push(frame.agent());
                while (recogniser.step(sides)) {}
            }
            return recording.channels().size() == 1;
        }
    }

    private String said(SiteCall call, Side speaker) {
        return symbols(
                call.turns().stream().filter(turn -> turn.speaker() == speaker).flatMap(turn -> turn.words().stream()));
    }

    private String symbols(Stream<String> words) {
        StringBuilder text = new StringBuilder();
        words.filter(word -> !NumberWords.contains(word))
                .forEach(word -> text.append(symbols.computeIfAbsent(word, unused -> (char) symbols.size())));
        return text.toString();
    }

    private static int distance(String one, String other) {
        return one.isEmpty() || other.isEmpty() ? one.length() + other.length() : EditDistance.levenshtein(one, other);
    }
}
