package dev.redactor.core.dialogue;

import dev.redactor.core.Side;
import dev.redactor.core.evidence.PhraseReading;
import java.util.List;

/** Turns the classifier's odds into one cue. A secret needs little evidence, and a harmless number needs much. */
final class CueReader {
    private static final double SECRET = 0.35;
    /** The streaming recogniser's words are rough, so they count only when they are plain. */
    private static final double SECRET_FROM_STREAM = 0.9;

    private static final double HARMLESS = 0.6;
    private static final double SECRET_THAT_VETOES_HARMLESS = 0.15;
    private static final double AGAIN = 0.5;
    private static final double MOVED_ON = 0.7;

    private final CueClassifier classifier;
    private final History history;

    CueReader(CueClassifier classifier, History history) {
        this.classifier = classifier;
        this.history = history;
    }

    Cue cue(Side speaker, PhraseReading reading, List<String> streamed) {
        if (reading.words().isEmpty()) {
            Cue cue = decide(speaker, streamed);
            return cue.isHarmless() ? Cue.MOVED_ON : cue;
        }
        Cue cue = decide(speaker, reading.words());
        if (cue.isSecret() || cue.isHarmless()) {
            return cue;
        }
        Cue second = secretInStream(speaker, streamed);
        return second.isSecret() ? second : cue;
    }

    Cue secretInStream(Side speaker, List<String> streamed) {
        if (streamed.isEmpty()) {
            return Cue.NONE;
        }
        CueOdds odds = classifier.classify(speaker, streamed, history);
        return odds.ofAny(Cue::isSecret) >= SECRET_FROM_STREAM ? odds.likeliest(Cue::isSecret) : Cue.NONE;
    }

    private Cue decide(Side speaker, List<String> words) {
        if (words.isEmpty()) {
            return Cue.NONE;
        }
        CueOdds odds = classifier.classify(speaker, words, history);
        double secret = odds.ofAny(Cue::isSecret);
        double harmless = odds.ofAny(Cue::isHarmless);
        if (secret >= SECRET) {
            return odds.likeliest(Cue::isSecret);
        }
        if (harmless >= HARMLESS && secret < SECRET_THAT_VETOES_HARMLESS) {
            return odds.likeliest(Cue::isHarmless);
        }
        if (odds.of(Cue.AGAIN) >= AGAIN) {
            return Cue.AGAIN;
        }
        return odds.of(Cue.MOVED_ON) + harmless >= MOVED_ON ? Cue.MOVED_ON : Cue.NONE;
    }
}
