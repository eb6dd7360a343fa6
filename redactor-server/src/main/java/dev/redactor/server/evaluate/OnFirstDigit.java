package dev.redactor.server.evaluate;

import dev.redactor.core.Frames;
import dev.redactor.core.Side;
import dev.redactor.core.dialogue.Cue;
import dev.redactor.core.dialogue.History;
import dev.redactor.core.evidence.Hypothesis;
import dev.redactor.core.evidence.NumberWords;
import dev.redactor.core.evidence.Text;
import dev.redactor.core.evidence.Utterance;
import dev.redactor.core.evidence.Word;
import dev.redactor.core.values.Capture;
import dev.redactor.core.values.Expected;
import dev.redactor.core.values.SecretType;
import dev.redactor.core.values.SpokenValue;
import dev.redactor.server.pipeline.Models;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The published rule, as a baseline. Audio is never held. At the first digit in a partial result the classifier names
 * the type from the last twenty words, and for a secret a beep runs until three other words or 3 s of silence.
 */
final class OnFirstDigit {
    private static final int SILENCE_THAT_ENDS = Frames.ofMs(3000);
    private static final int OTHER_WORDS_THAT_END = 3;

    private final Models models;
    private final Outcome outcome;
    private final History history = new History();
    private final List<Word> value = new ArrayList<>();
    private final Map<Side, List<String>> lastPhrase = new EnumMap<>(Side.class);
    private List<Word> saying = List.of();
    private boolean inNumber;
    private @Nullable SecretType type;
    private int lastSpeech;
    private int handledUntil;

    OnFirstDigit(Models models, Outcome outcome) {
        this.models = models;
        this.outcome = outcome;
    }

    void partial(List<Word> words) {
        saying = words.stream().filter(word -> word.start() >= handledUntil).toList();
        int firstDigit = (int) saying.stream()
                .takeWhile(word -> !NumberWords.contains(word.text()))
                .count();
        if (!inNumber && firstDigit < saying.size()) {
            inNumber = true;
            type = typeAfter(Word.texts(saying.subList(0, firstDigit)));
        }
        List<Word> latest = Text.last(
                OTHER_WORDS_THAT_END,
                Stream.concat(value.stream(), saying.stream()).toList());
        if (inNumber
                && latest.size() == OTHER_WORDS_THAT_END
                && latest.stream().noneMatch(word -> NumberWords.contains(word.text()))) {
            end();
        }
    }

    void utterance(Side side, Utterance utterance) {
        if (side == Side.CALLER && inNumber) {
            value.addAll(saying);
        } else if (utterance.best().size() > 1) {
            history.said(lastPhrase.getOrDefault(side, List.of()), utterance.start());
            lastPhrase.put(side, Word.texts(utterance.best()));
        }
        saying = side == Side.CALLER ? List.of() : saying;
    }

    void callerSpoke(int frame) {
        lastSpeech = frame;
    }

    /** The frame that has just arrived is passed on or beeped at once. */
    void play(int frame) {
        if (inNumber && frame - lastSpeech > SILENCE_THAT_ENDS) {
            end();
        }
        if (type == null) {
            outcome.heard.put(frame, 0);
        }
    }

    void end() {
        value.addAll(saying);
        if (type != null && !value.isEmpty()) {
            handledUntil = value.get(value.size() - 1).end();
            Utterance said = new Utterance(0, handledUntil, List.of(new Hypothesis(List.copyOf(value), 0)));
            for (SpokenValue read : models.numbers()
                    .read(new Expected(type, Map.of(), List.of(), false, 0), List.of(said), List.of(), true)) {
                outcome.captures.add(new Capture(read.type(), read.digits(), true, 1, Capture.Via.SPEECH));
                history.gave(read.type());
            }
        }
        value.clear();
        saying = List.of();
        inNumber = false;
        type = null;
    }

    /** The caller's own words decide if they name a number, and otherwise the agent's. */
    private @Nullable SecretType typeAfter(List<String> callerWords) {
        Cue cue = models.cues().classify(Side.CALLER, callerWords, history).likeliest(any -> true);
        if (!cue.isSecret() && !cue.isHarmless()) {
            cue = models.cues()
                    .classify(Side.AGENT, lastPhrase.getOrDefault(Side.AGENT, List.of()), history)
                    .likeliest(each -> each.isSecret() || each.isHarmless() || each == Cue.MOVED_ON);
        }
        return cue.secret();
    }
}
