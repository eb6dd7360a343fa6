package dev.redactor.core.dialogue;

import dev.redactor.core.Frames;
import dev.redactor.core.Side;
import dev.redactor.core.values.SecretType;
import java.util.List;

/** The number that was last asked for or announced, and how long that stands. */
final class Question {
    /** A harmless question stops excusing numbers after this long. */
    private static final int HARMLESS_CUE_LIFE = Frames.ofMs(20_000);
    /** A site's phrase that so many words follow, and no number, was only a mention. A stall takes fewer. */
    private static final int WORDS_AFTER_A_MENTION = 40;
    /** A remark this soon after a question belongs to it. */
    private static final int ASIDE_GAP = Frames.ofMs(1500);
    /** "Sorry" points back at the last value for this long. */
    private static final int CORRECTION_WINDOW = Frames.ofMs(8000);

    private final CueReader cues;
    private Meaning asked = Meaning.NONE;
    private int askedAt;
    private boolean lastFour;
    private int wordsSince;
    private int callerSpokeAt;
    private int lastValueAt = -CORRECTION_WINDOW;

    Question(CueReader cues) {
        this.cues = cues;
    }

    Meaning asked() {
        return asked;
    }

    boolean wantsLastFour() {
        return lastFour;
    }

    boolean wasAskedBy(int frame) {
        return askedAt <= frame;
    }

    /** Whether a value has been given since it was asked. */
    boolean wasAnswered() {
        return lastValueAt > askedAt;
    }

    boolean isSoonAfterValue(int frame) {
        return frame - lastValueAt < CORRECTION_WINDOW;
    }

    void ask(Meaning meaning, List<String> words, int frame) {
        asked = meaning;
        askedAt = frame;
        lastFour = words.contains("last") && (words.contains("four") || words.contains("4"));
        wordsSince = 0;
    }

    void askAgain(SecretType type, int frame) {
        asked = Meaning.askingFor(type);
        askedAt = frame;
    }

    void close() {
        asked = Meaning.NONE;
    }

    void said(Side speaker, List<String> words, int end) {
        wordsSince += words.size();
        callerSpokeAt = speaker == Side.CALLER && !words.isEmpty() ? end : callerSpokeAt;
    }

    void valueEnded(int frame) {
        lastValueAt = frame;
    }

    /** No number is being read at this frame. */
    void stillUnanswered(int frame) {
        if (asked.isHarmless()
                ? frame - askedAt > HARMLESS_CUE_LIFE
                : asked.listed() && wordsSince > WORDS_AFTER_A_MENTION) {
            close();
        }
    }

    /** Whether an agent's turn is a remark on the question, which neither takes it back nor replaces it. */
    boolean isAside(Meaning turn, List<String> words, List<String> streamed, int start, boolean beingAnswered) {
        if (!asked.namesNumber() || start - askedAt >= ASIDE_GAP) {
            return false;
        }
        if (!turn.namesNumber()) {
            return turn.cue() == Cue.MOVED_ON && !beingAnswered && callerSpokeAt < askedAt;
        }
        return asked.isSecret() && start > askedAt && lastValueAt < askedAt && !isPlainlyNew(turn, words, streamed);
    }

    /** Beside a site's phrase, a harmless request cannot be told from a hint: "it's the number on your letter". */
    private boolean isPlainlyNew(Meaning turn, List<String> words, List<String> streamed) {
        if (turn.listed() || (asked.listed() && turn.isHarmless())) {
            return turn.isSecret();
        }
        // "The one for your billing address" sounds like a request for a house number.
        return turn.cue() != Cue.SMALL
                && (cues.isBeyondDoubt(turn.cue(), Side.AGENT, words)
                        || cues.isBeyondDoubt(turn.cue(), Side.AGENT, streamed));
    }
}
