package dev.redactor.core.frontier;

import dev.redactor.core.Frames;
import dev.redactor.core.dialogue.Dialogue;
import org.jspecify.annotations.Nullable;

/** Says what a held frame holds, once the evidence is firm enough. */
final class Sorter {
    /** The number head has sharpened as far as it will by then. */
    static final int LONGEST_WAIT = Frames.ofMs(500);

    private static final int EVIDENCE_DEADLINE = Frames.ofMs(700);

    /** A frame is no number below this probability, which rises from the first to the second as the frame waits. */
    private static final float CLEAR_AT_ONCE = 0.35f;

    private static final float CLEAR_AT_LAST = 0.5f;
    /** The same two after a cue, or while the caller may be announcing a secret. */
    private static final float GUARDED_AT_ONCE = 0.045f;

    private static final float GUARDED_AT_LAST = 0.15f;
    /** An announcement runs into its first digit, whose soft start shows only once its vowel has been heard. */
    private static final int WARY_WAIT = Frames.ofMs(260);

    private static final int WARY_REACH = Frames.ofMs(180);

    private static final float LIKELY_NUMBER = 0.8f;
    /** With no cue, a run below this is left to the phrase recogniser, which can tell "the one I owe" from digits. */
    private static final float UNMISTAKABLE = 0.97f;

    private static final int LONGER_THAN_A_WORD = Frames.ofMs(420);
    private static final float SURELY_NUMBER = 0.93f;
    /** Long enough to have heard the word after a "for" or a "one". */
    private static final int SURE_WAIT = Frames.ofMs(320);
    /** A word's edges are uncertain by about this much. */
    static final int EDGE = Frames.ofMs(40);
    /** A soft "f" or "s" can pass for silence for this long. */
    static final int SOFT_SOUND = Frames.ofMs(120);
    /** A key's tone can begin this long before its event or its detection, and rings on after. */
    private static final int KEY_MARGIN = Frames.ofMs(100);

    private final HeldAudio held;

    Sorter(HeldAudio held) {
        this.held = held;
    }

    /** Null means wait. */
    @Nullable
    Sound sort(int frame, Dialogue dialogue) {
        int age = held.age(frame);
        if (!held.isExamined(frame) || age < KEY_MARGIN) {
            return age >= EVIDENCE_DEADLINE ? Sound.UNKNOWN : null;
        }
        if (held.anyKeyDown(frame - KEY_MARGIN, frame + KEY_MARGIN)) {
            return Sound.KEY;
        }
        if (held.anyMissed(frame - SOFT_SOUND, frame + SOFT_SOUND)) {
            return Sound.UNKNOWN;
        }
        boolean speech = held.anySpeech(frame - EDGE, frame + EDGE);
        int reach = held.anySpeech(frame, frame) ? EDGE : SOFT_SOUND;
        float number = held.highestNumberProbability(frame - reach, frame + reach);
        float ahead = held.highestNumberProbability(frame, frame + (dialogue.isWary() ? WARY_REACH : SOFT_SOUND));
        boolean onGuard = dialogue.isGuarded() || dialogue.isWary();
        number = ahead > (onGuard ? CLEAR_AT_LAST : LIKELY_NUMBER) ? Math.max(number, ahead) : number;
        Sound otherwise = speech ? Sound.WORDS : Sound.SILENCE;
        if (dialogue.numbersAreHarmless()) {
            return number > CLEAR_AT_LAST ? Sound.NUMBER : otherwise;
        }
        float waited = Math.min(1, (float) age / LONGEST_WAIT);
        float once = onGuard ? GUARDED_AT_ONCE : CLEAR_AT_ONCE;
        float last = onGuard ? GUARDED_AT_LAST : CLEAR_AT_LAST;
        if (number < once + (last - once) * waited * waited) {
            return speech && dialogue.isWary() && age < WARY_WAIT ? null : otherwise;
        }
        if (dialogue.isGuarded()) {
            boolean sure = number > SURELY_NUMBER && (age >= SURE_WAIT || dialogue.isInsideValue());
            return sure || age >= LONGEST_WAIT ? Sound.NUMBER : null;
        }
        // With no cue, one word that sounds like a digit is more often "bye" or "too" than a secret.
        if (held.framesAbove(UNMISTAKABLE, frame - LONGEST_WAIT, frame + LONGEST_WAIT) >= LONGER_THAN_A_WORD) {
            return Sound.NUMBER;
        }
        return age < LONGEST_WAIT ? null : speech ? Sound.DOUBTFUL_WORDS : Sound.FAINT;
    }
}
