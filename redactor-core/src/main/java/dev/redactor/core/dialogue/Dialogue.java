package dev.redactor.core.dialogue;

import dev.redactor.core.CallEvents;
import dev.redactor.core.Frames;
import dev.redactor.core.MaskingPolicy;
import dev.redactor.core.Side;
import dev.redactor.core.evidence.PhraseReading;
import dev.redactor.core.evidence.Utterance;
import dev.redactor.core.evidence.Word;
import dev.redactor.core.values.Expected;
import dev.redactor.core.values.NumberReader;
import dev.redactor.core.values.NumberRun;
import dev.redactor.core.values.Remark;
import dev.redactor.core.values.SecretType;
import dev.redactor.core.values.SpokenValue;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Where the conversation stands: what was asked for, which number is being read, and so what may be heard. */
public final class Dialogue {
    /** A value is itself a cue for the next, for this long. */
    private static final int GUARD_AFTER_VALUE = Frames.ofMs(2000);
    /** A value of open length may have been cut short by a hang-up sooner after it than this. */
    private static final int CLEAN_HANG_UP = Frames.ofMs(1000);
    /** Inside a value, a turn this short is an "okay", however it was read. */
    private static final int ACKNOWLEDGEMENT_WORDS = 3;

    private final History history = new History();
    private final CueReader classified;
    private final SiteCues cues;
    private final Question question;
    private final NumberReader numbers;
    private final MaskingPolicy policy;
    private final Captures captures;

    private boolean cueMayBeMissed;
    private CueReader.Hint hint = CueReader.Hint.NONE;
    private @Nullable NumberRun run;
    private int guardedUntil;
    private int now;

    public Dialogue(CueClassifier classifier, NumberReader numbers, MaskingPolicy policy, CallEvents events) {
        classified = new CueReader(classifier, history);
        cues = new SiteCues(classified, policy);
        question = new Question(classified);
        this.numbers = numbers;
        this.policy = policy;
        captures = new Captures(history, numbers, policy, events);
    }

    /** Whether a secret may be coming, so that speech passes only when both recognisers clear it. */
    public boolean isGuarded() {
        return asked().isSecret() || cueMayBeMissed || isAnnounced() || isInsideValue() || now < guardedUntil;
    }

    /** Whether the caller's words so far could be leading up to a secret. */
    public boolean isWary() {
        return hint != CueReader.Hint.NONE;
    }

    public boolean isInsideValue() {
        return run != null && !run.isHarmless();
    }

    public boolean numbersAreHarmless() {
        return !isGuarded() && (run != null || harmlessDigits() > 0);
    }

    /** Notes a frame of a spoken number, and says whether it may be heard. */
    public boolean numberAt(int frame) {
        openRun(frame).numberAt(frame);
        return numbersAreHarmless();
    }

    public void keyPressed(char key, int frame) {
        openRun(frame).key(key, frame);
    }

    /** The caller's utterance in progress, and the words of it that are not yet read as a phrase. */
    public void callerIsSaying(List<Word> utterance, List<String> unread) {
        if (run != null) {
            run.saying(utterance);
        } else if (!isAnnounced() && !asked().isSecret()) {
            hint = cues.hint(unread);
        }
    }

    public void callerFinished(Utterance utterance) {
        if (run != null && utterance.end() > run.start() && run.keys().length() == 0) {
            run.add(utterance);
        }
    }

    public boolean isSecretCue(PhraseReading callerWords) {
        return meaningOf(Side.CALLER, callerWords, List.of()).isSecret();
    }

    /** What these words would mean if they were said now. */
    public Meaning meaningOf(Side speaker, PhraseReading reading, List<String> streamed) {
        // "Your PIN is right" names a value that has been given, and awaits nothing.
        boolean awaited =
                asked().isSecret() && !(asked().listed() && history.values().contains(asked().secret()));
        return cues.read(
                speaker, reading, streamed, awaited ? asked() : Meaning.NONE, cueMayBeMissed || digitsAreOwed());
    }

    /** A stretch of the caller's other words has been read. */
    public void callerSaid(PhraseReading reading, List<String> streamed, int start, int end, boolean cleared) {
        Meaning said = meaningOf(Side.CALLER, reading, streamed);
        List<String> words = reading.status() == PhraseReading.Status.READ ? reading.words() : streamed;
        history.said(words, end);
        question.said(Side.CALLER, words, end);
        hint = CueReader.Hint.NONE;
        if (said.isHarmless()
                && run != null
                && (run.isHarmless() || run.isStray() || (said.cue() != Cue.SMALL && run.isComplete()))) {
            endRun(false);
        }
        if (run != null) {
            run.add(new Remark(start, end, words, said, cleared));
        }
        if (said.isSecret()) {
            ask(said, words, end);
            dropHarmlessRun();
        } else if (said.isHarmless() && !isGuarded()) {
            ask(said, words, end);
        } else if (said.cue() == Cue.AGAIN && question.isSoonAfterValue(end)) {
            askAgain(end);
        }
    }

    /** An agent's turn has been read, up to its end if {@code whole}. */
    public void agentSaid(PhraseReading reading, List<String> streamed, int start, int end, boolean whole) {
        Meaning said = meaningOf(Side.AGENT, reading, streamed);
        List<String> words = reading.words().isEmpty() ? streamed : reading.words();
        if (whole) {
            history.said(words, end);
            question.said(Side.AGENT, words, end);
            captures.agentSpoke();
        }
        said = question.isAside(said, words, streamed, start, run != null) ? Meaning.NONE : said;
        if (said.isSecret()) {
            agentAskedForSecret(said, words, start, end);
        } else if (said.isHarmless() && (whole || (!isGuarded() && namesItsNumber(said, words)))) {
            agentAskedForHarmless(said, words, start, end);
        } else if (said.cue() == Cue.AGAIN && whole) {
            dropHarmlessRun();
            if (run != null) {
                run.add(new Remark(start, end, words, said, false));
            }
            askAgain(end);
        } else if (said.cue() == Cue.MOVED_ON && whole && !isAcknowledgement(words)) {
            moveOn(start);
        }
        if (reading.status() == PhraseReading.Status.FAILED) {
            distrust();
        }
    }

    /** Something went unheard that may have been a cue, so the guard goes up until the talk moves on. */
    public void distrust() {
        cueMayBeMissed = true;
    }

    public void expect(SecretType type, int frame) {
        agentAskedForSecret(Meaning.askingFor(type), List.of(), frame, frame);
        if (run != null) {
            run.startOver(frame);
        }
    }

    public void reportProgress() {
        if (run != null && !run.isHarmless() && !run.isStray()) {
            captures.progressed(run.typeSoFar(), run.digitsSoFar());
        } else {
            captures.progressed(asked().secret(), 0);
        }
    }

    public void transaction(Transaction result) {
        history.reported(result);
    }

    /** The caller has been quiet up to {@code frame}. A value stays open while the question before it is unread. */
    public void timePassed(int frame, int agentUnreadSince) {
        now = frame;
        hint = CueReader.Hint.NONE;
        if (run != null && agentUnreadSince > run.start() && run.hasEnded(frame)) {
            endRun(false);
        }
        if (run == null) {
            question.stillUnanswered(frame);
        }
    }

    public void hangUp(int frame) {
        if (run != null) {
            endRun(frame - run.lastNumber() < CLEAN_HANG_UP);
        }
    }

    /** Half a question ("and what is the") could still turn out to ask for a secret. */
    private boolean namesItsNumber(Meaning said, List<String> words) {
        return said.listed() || (said.cue() != Cue.SMALL && classified.isBeyondDoubt(said.cue(), Side.AGENT, words));
    }

    private boolean isAcknowledgement(List<String> words) {
        return digitsAreOwed() && words.size() <= ACKNOWLEDGEMENT_WORDS;
    }

    private void agentAskedForSecret(Meaning said, List<String> words, int start, int end) {
        NumberRun open = run;
        ask(said, words, end);
        if (open == null) {
            return;
        }
        if (open.start() >= start) {
            open.expect(expected()); // The answer began before the question ended.
        } else if (!Objects.equals(open.expected().asked(), said.secret()) || !open.isUnfinished()) {
            NumberRun answer = open.splitAt(start, expected());
            endRun(false);
            ask(said, words, end);
            run = answer;
        }
    }

    private void agentAskedForHarmless(Meaning said, List<String> words, int start, int end) {
        dropHarmlessRun();
        // The rest of an unfinished value may be what comes next, so its digits are not excused.
        boolean owed = digitsAreOwed();
        moveOn(start);
        if (run == null && !owed) {
            ask(said, words, end);
        }
    }

    private void moveOn(int turnStart) {
        boolean leftUnfinished = digitsAreOwed();
        if (leftUnfinished && run != null && run.lastNumber() >= turnStart) {
            return; // The caller is still reading.
        }
        SecretType unanswered = asked().secret();
        endRun(false);
        if (unanswered != null && (leftUnfinished || asked().isSecret())) {
            captures.stillDue(unanswered);
        }
        ask(Meaning.NONE, List.of(), turnStart);
    }

    private Meaning asked() {
        return question.asked();
    }

    private void ask(Meaning meaning, List<String> words, int frame) {
        question.ask(meaning, words, frame);
        cueMayBeMissed = false;
        guardedUntil = 0;
    }

    private void askAgain(int frame) {
        SecretType last = history.lastValue();
        if (last == null || asked().namesNumber() || isInsideValue()) {
            return;
        }
        if (question.wasAnswered()) {
            question.askAgain(last, frame);
        } else {
            captures.stillDue(last);
        }
    }

    private boolean digitsAreOwed() {
        return run != null && run.isUnfinished();
    }

    private void dropHarmlessRun() {
        if (run != null && run.isHarmless()) {
            run = null;
        }
    }

    private boolean isAnnounced() {
        return hint == CueReader.Hint.SECRET_ANNOUNCED;
    }

    private NumberRun openRun(int frame) {
        if (run == null) {
            run = new NumberRun(numbers, frame, expected(), isGuarded() ? 0 : harmlessDigits());
        }
        return run;
    }

    private int harmlessDigits() {
        return policy.strict() ? 0 : asked().harmlessDigits();
    }

    private Expected expected() {
        return captures.expected(asked(), question.wantsLastFour());
    }

    private void endRun(boolean cutShort) {
        NumberRun ended = run;
        run = null;
        if (ended == null || (!isGuarded() && captures.sendToMenu(ended))) {
            return;
        }
        boolean answered = asked().isHarmless();
        for (SpokenValue value : captures.send(ended, cutShort)) {
            question.valueEnded(ended.lastNumber());
            guardedUntil = captures.anotherMayFollow() ? now + GUARD_AFTER_VALUE : 0;
            answered |= value.form() != SpokenValue.Form.UNFINISHED
                    && (value.type().equals(asked().secret()) || question.wasAskedBy(ended.lastNumber()));
        }
        if (answered) {
            question.close();
            cueMayBeMissed = false;
        }
    }
}
