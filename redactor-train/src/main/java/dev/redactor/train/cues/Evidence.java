package dev.redactor.train.cues;

import dev.redactor.core.Side;
import dev.redactor.core.dialogue.Cue;
import dev.redactor.core.dialogue.CueOdds;
import dev.redactor.core.dialogue.History;
import dev.redactor.nlu.cues.LogisticCues;
import java.util.List;
import java.util.Set;

/**
 * What a transcript shows about one phrase. That is seldom a single cue: seven unmasked digits may be a phone number
 * or a reference.
 *
 * @param cues those that fit what followed the phrase
 */
record Evidence(Phrase phrase, Kind kind, Set<Cue> cues) {
    /** As in a live call, a cue is harmless only when that is likelier than all else together. */
    static Cue reading(CueOdds odds) {
        boolean harmless = odds.ofAny(Cue::isHarmless) > 0.5;
        return odds.likeliest(cue -> cue.isHarmless() == harmless);
    }

    enum Kind {
        /** It led to a secret of a type that the classifier has. */
        SECRET,
        /** It led to some other masked number. */
        MASKED,
        HARMLESS,
        /** It led to no number. */
        OTHER
    }

    /** It is judged without the call's history, so that a site teaches its wording and not the order of its script. */
    record Phrase(Side speaker, List<String> words) {
        CueOdds odds(LogisticCues classifier) {
            return classifier.classify(speaker, words, new History());
        }
    }
}
