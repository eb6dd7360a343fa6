package dev.redactor.core.dialogue;

import dev.redactor.core.Frames;
import dev.redactor.core.evidence.Utterance;
import dev.redactor.core.evidence.Word;
import dev.redactor.core.values.Expected;
import dev.redactor.core.values.NumberReader;
import dev.redactor.core.values.NumberRun;
import dev.redactor.core.values.Remark;
import dev.redactor.core.values.SpokenValue;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The number that the caller is giving to the {@link Question}, from its first digit to its end, and the guard on it. */
final class Answer {
    /** A value is itself a cue for the next, for this long. */
    private static final int GUARD_AFTER_VALUE = Frames.ofMs(2000);
    /** By then the next words have been read. */
    private static final int GUARD_AFTER_HALF_A_CUE = Frames.ofMs(1000);
    /** A value of open length that ended in silence may go on after this long a pause, unless the talk moves on. */
    private static final int LONGEST_HESITATION = Frames.ofMs(10_000);
    /** A value of open length may have been cut short by a hang-up sooner after it than this. */
    private static final int CLEAN_HANG_UP = Frames.ofMs(1000);

    private final Question question;
    private final Captures captures;
    private final NumberReader numbers;
    private final boolean strict;

    private @Nullable NumberRun run;
    /** The last value, while more of its digits may come. */
    private @Nullable NumberRun resumable;

    private CueReader.Hint hint = CueReader.Hint.NONE;
    private boolean cueMayBeMissed;
    private int guardedUntil;
    private int now;

    Answer(Question question, Captures captures, NumberReader numbers, boolean strict) {
        this.question = question;
        this.captures = captures;
        this.numbers = numbers;
        this.strict = strict;
    }

    boolean isGuarded() {
        return question.asked().isSecret() || cueMayBeMissed || isAnnounced() || isInsideValue() || now < guardedUntil;
    }

    boolean isHinted() {
        return hint != CueReader.Hint.NONE;
    }

    boolean isAnnounced() {
        return hint == CueReader.Hint.SECRET_ANNOUNCED;
    }

    boolean isOpen() {
        return run != null;
    }

    boolean isInsideValue() {
        return run != null && !run.isHarmless();
    }

    @Nullable
    NumberRun openSecret() {
        return isInsideValue() ? run : null;
    }

    boolean isHarmless() {
        return !isGuarded() && (run != null || harmlessDigits() > 0);
    }

    boolean digitsAreOwed() {
        return run != null && run.isUnfinished();
    }

    /** Whether a secret's digits may come next, whatever was asked. */
    boolean digitsMayFollow() {
        return cueMayBeMissed || digitsAreOwed();
    }

    void hint(CueReader.Hint latest) {
        hint = latest;
    }

    void distrust() {
        cueMayBeMissed = true;
    }

    /** What has been read of a question or an announcement suggests a secret. */
    void awaitRestOfCue(int frame) {
        guardedUntil = Math.max(guardedUntil, frame + GUARD_AFTER_HALF_A_CUE);
    }

    /** Whatever digits come next are no part of the last value. */
    void leaveLastValue() {
        resumable = null;
    }

    /** A new question lifts whatever guard was up before it. */
    void ask(Meaning meaning, List<String> words, int frame) {
        question.ask(meaning, words, frame);
        cueMayBeMissed = false;
        guardedUntil = 0;
        leaveLastValue();
    }

    /** A secret was asked for between these frames. Digits from before then are another value, unless it is the same. */
    void askOver(Meaning secret, List<String> words, int start, int end) {
        NumberRun open = run;
        ask(secret, words, end);
        if (open == null) {
            return;
        }
        if (open.start() >= start) {
            open.expect(expected()); // The answer began before the question ended.
        } else if (!Objects.equals(open.expected().asked(), secret.secret()) || !open.isUnfinished()) {
            NumberRun later = open.splitAt(start, expected());
            end(false);
            ask(secret, words, end);
            run = later;
            if (later != null) {
                later.expect(expected()); // The value just sent may bear on it, as a card does on its code.
            }
        }
    }

    /** The run of digits, which begins at this frame if none is open. */
    NumberRun at(int frame) {
        if (run == null && resumable != null && now < guardedUntil) {
            run = resumable;
            run.resume();
        } else if (run == null) {
            run = new NumberRun(numbers, frame, expected(), isGuarded() ? 0 : harmlessDigits());
        }
        resumable = null;
        return run;
    }

    void saying(List<Word> words) {
        if (run != null) {
            run.saying(words);
        }
    }

    void add(Utterance utterance) {
        if (run != null && utterance.end() > run.start() && run.keys().length() == 0) {
            run.add(utterance);
        }
    }

    void add(Remark remark) {
        if (run != null) {
            run.add(remark);
        }
    }

    void startOver(int frame) {
        if (run != null) {
            run.startOver(frame);
        }
    }

    boolean wasSettledBy(int frame) {
        return run != null && !run.isHarmless() && run.wasSettledBy(frame);
    }

    boolean isStillReadAt(int frame) {
        return run != null && run.isUnfinished() && run.lastNumber() >= frame;
    }

    void dropIfHarmless() {
        if (run != null && run.isHarmless()) {
            run = null;
        }
    }

    /** The caller names a harmless number, which ends a run that owes nothing. */
    void makeWayFor(Meaning harmless) {
        if (run != null && (run.isHarmless() || run.isStray() || (harmless.cue() != Cue.SMALL && run.isComplete()))) {
            end(false);
        }
    }

    void reportProgress() {
        if (run != null && !run.isHarmless() && !run.isStray()) {
            captures.progressed(run.typeSoFar(), run.digitsSoFar());
        } else {
            captures.progressed(question.asked().secret(), 0);
        }
    }

    void timePassed(int frame, int agentUnreadSince) {
        now = frame;
        hint = CueReader.Hint.NONE;
        if (run != null && agentUnreadSince > run.start() && run.hasEnded(frame)) {
            NumberRun paused = run.mayGoOn() ? run : null;
            end(false);
            resumable = paused;
            guardedUntil = paused == null ? guardedUntil : now + LONGEST_HESITATION;
        }
        if (run == null) {
            question.stillUnanswered(frame);
        }
    }

    void hangUp(int frame) {
        if (run != null) {
            end(frame - run.lastNumber() < CLEAN_HANG_UP);
        }
    }

    void end(boolean cutShort) {
        NumberRun ended = run;
        run = null;
        if (ended == null || (!isGuarded() && captures.sendToMenu(ended))) {
            return;
        }
        boolean answered = question.asked().isHarmless();
        for (SpokenValue value : captures.send(ended, cutShort)) {
            question.valueEnded(ended.lastNumber());
            guardedUntil = captures.anotherMayFollow() ? now + GUARD_AFTER_VALUE : 0;
            answered |= value.form() != SpokenValue.Form.UNFINISHED
                    && (value.type().equals(question.asked().secret()) || question.wasAskedBy(ended.lastNumber()));
        }
        if (answered) {
            question.close();
            cueMayBeMissed = false;
        }
    }

    private int harmlessDigits() {
        return strict ? 0 : question.asked().harmlessDigits();
    }

    private Expected expected() {
        return captures.expected(question.asked(), question.wantsLastFour());
    }
}
