package dev.redactor.core.dialogue;

import dev.redactor.core.CallEvents;
import dev.redactor.core.MaskingPolicy;
import dev.redactor.core.Side;
import dev.redactor.core.evidence.PhraseReading;
import dev.redactor.core.evidence.Utterance;
import dev.redactor.core.evidence.Word;
import dev.redactor.core.values.NumberReader;
import dev.redactor.core.values.NumberRun;
import dev.redactor.core.values.Remark;
import dev.redactor.core.values.SecretType;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Follows the conversation: what each side says changes the {@link Question} and its {@link Answer}, and so what may be heard. */
public final class Dialogue {
    /** Inside a value, a turn this short is an "okay", however it was read. */
    private static final int ACKNOWLEDGEMENT_WORDS = 3;

    private final History history = new History();
    private final CueReader classified;
    private final SiteCues cues;
    private final Question question;
    private final Captures captures;
    private final Answer answer;

    public Dialogue(CueClassifier classifier, NumberReader numbers, MaskingPolicy policy, CallEvents events) {
        classified = new CueReader(classifier, history);
        cues = new SiteCues(classified, policy);
        question = new Question(classified);
        captures = new Captures(history, numbers, policy, events);
        answer = new Answer(question, captures, numbers, policy.strict());
    }

    /** Whether a secret may be coming, so that speech passes only when both recognisers clear it. */
    public boolean isGuarded() {
        return answer.isGuarded();
    }

    /** Whether the caller's words so far could be leading up to a secret. */
    public boolean isWary() {
        return answer.isHinted();
    }

    public boolean isInsideValue() {
        return answer.isInsideValue();
    }

    public @Nullable NumberRun openSecret() {
        return answer.openSecret();
    }

    public boolean numbersAreHarmless() {
        return answer.isHarmless();
    }

    /** Notes a frame of a spoken number, and says whether it may be heard. */
    public boolean numberAt(int frame) {
        answer.at(frame).numberAt(frame);
        return numbersAreHarmless();
    }

    public void keyPressed(char key, int frame) {
        answer.at(frame).key(key, frame);
    }

    /** The caller's utterance in progress, and the words of it that are not yet read as a phrase. */
    public void callerIsSaying(List<Word> utterance, List<String> unread) {
        answer.saying(utterance);
        if (!answer.isOpen() && !answer.isAnnounced() && !asked().isSecret()) {
            answer.hint(cues.hint(unread));
        }
    }

    /** The phrase in progress has been read as far as this frame, and leads up to a secret. */
    public void callerIsAnnouncing(int frame) {
        answer.awaitRestOfCue(frame);
    }

    public void callerFinished(Utterance utterance) {
        answer.add(utterance);
    }

    public boolean isSecretCue(PhraseReading callerWords) {
        return meaningOf(Side.CALLER, callerWords, List.of()).isSecret();
    }

    /** Whether these words of the agent's, as the streaming recogniser heard them, may be asking for a secret. */
    public boolean suggestsRequest(List<String> streamed) {
        return classified.mayAskForSecret(streamed);
    }

    /**
     * Whether these well-heard words of the streaming recogniser may stand in for the phrase recogniser's. They may raise
     * the guard or change nothing. While numbers are harmless they may only raise it, since one missed request would let a
     * whole secret through.
     */
    public boolean needsNoReading(Side speaker, List<String> streamed) {
        if (streamed.isEmpty() || cues.hasOwnPhrases()) {
            return false;
        }
        boolean guardAtStake = isGuarded() && !isAcknowledgement(streamed);
        return (speaker == Side.AGENT && classified.evidentlyAsksForSecret(streamed))
                || (!numbersAreHarmless() && classified.isEvidentlyIdle(speaker, streamed, guardAtStake));
    }

    /** What these words would mean if they were said now. */
    public Meaning meaningOf(Side speaker, PhraseReading reading, List<String> streamed) {
        // "Your PIN is right" names a value that has been given, and awaits nothing.
        boolean awaited =
                asked().isSecret() && !(asked().listed() && history.values().contains(asked().secret()));
        Meaning read =
                cues.read(speaker, reading, streamed, awaited ? asked() : Meaning.NONE, answer.digitsMayFollow());
        // While numbers pass, a missed request lets a whole secret through, so one recogniser's word for it is enough.
        Meaning heard = !read.isSecret() && numbersAreHarmless() ? classified.plainCue(speaker, streamed) : read;
        return heard.isSecret() ? heard : read;
    }

    /** A stretch of the caller's other words has been read. */
    public void callerSaid(PhraseReading reading, List<String> streamed, int start, int end, boolean cleared) {
        Meaning said = meaningOf(Side.CALLER, reading, streamed);
        List<String> words = reading.status() == PhraseReading.Status.READ ? reading.words() : streamed;
        history.said(words, end);
        question.said(Side.CALLER, words, end);
        answer.hint(CueReader.Hint.NONE);
        if (words.size() >= NumberRun.OTHER_WORDS_THAT_END) {
            answer.leaveLastValue();
        }
        if (said.isHarmless()) {
            answer.makeWayFor(said);
        } else if (said.isSecret() && answer.wasSettledBy(start)) {
            answer.askOver(said, words, start, end); // So that one value does not wait for the next.
        }
        answer.add(new Remark(start, end, words, said, cleared));
        if (said.isSecret()) {
            answer.ask(said, words, end);
            answer.dropIfHarmless();
        } else if (said.isHarmless() && !isGuarded()) {
            answer.ask(said, words, end);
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
        if (words.size() > ACKNOWLEDGEMENT_WORDS) {
            answer.leaveLastValue();
        }
        said = question.isAside(said, words, streamed, start, answer.isOpen()) ? Meaning.NONE : said;
        if (said.isSecret()) {
            answer.askOver(said, words, start, end);
        } else if (said.isHarmless() && (whole || (!isGuarded() && namesItsNumber(said, words)))) {
            agentAskedForHarmless(said, words, start, end);
        } else if (said.cue() == Cue.AGAIN && whole) {
            answer.dropIfHarmless();
            answer.add(new Remark(start, end, words, said, false));
            askAgain(end);
        } else if (said.cue() == Cue.MOVED_ON && whole && !isAcknowledgement(words)) {
            moveOn(start);
        } else if (!whole && !numbersAreHarmless() && suggestsRequest(streamed)) {
            answer.awaitRestOfCue(end);
        }
        if (reading.status() == PhraseReading.Status.FAILED) {
            distrust();
        }
    }

    /** Something went unheard that may have been a cue, so the guard goes up until the talk moves on. */
    public void distrust() {
        answer.distrust();
    }

    public void expect(SecretType type, int frame) {
        answer.askOver(Meaning.askingFor(type), List.of(), frame, frame);
        answer.startOver(frame);
    }

    public void reportProgress() {
        answer.reportProgress();
    }

    public void transaction(Transaction result) {
        history.reported(result);
    }

    /** The caller has been quiet up to {@code frame}. A value stays open while the question before it is unread. */
    public void timePassed(int frame, int agentUnreadSince) {
        answer.timePassed(frame, agentUnreadSince);
    }

    public void hangUp(int frame) {
        answer.hangUp(frame);
    }

    /** Half a question ("and what is the") could still turn out to ask for a secret. */
    private boolean namesItsNumber(Meaning said, List<String> words) {
        return said.listed() || (said.cue() != Cue.SMALL && classified.isBeyondDoubt(said.cue(), Side.AGENT, words));
    }

    private boolean isAcknowledgement(List<String> words) {
        return answer.digitsAreOwed() && words.size() <= ACKNOWLEDGEMENT_WORDS;
    }

    private void agentAskedForHarmless(Meaning said, List<String> words, int start, int end) {
        answer.dropIfHarmless();
        // The rest of an unfinished value may be what comes next, so its digits are not excused.
        boolean owed = answer.digitsAreOwed();
        moveOn(start);
        if (!answer.isOpen() && !owed) {
            answer.ask(said, words, end);
        }
    }

    private void moveOn(int turnStart) {
        boolean leftUnfinished = answer.digitsAreOwed();
        if (answer.isStillReadAt(turnStart)) {
            return; // The caller is still reading.
        }
        SecretType unanswered = asked().secret();
        answer.end(false);
        if (unanswered != null && (leftUnfinished || asked().isSecret())) {
            captures.stillDue(unanswered);
        }
        answer.ask(Meaning.NONE, List.of(), turnStart);
    }

    private Meaning asked() {
        return question.asked();
    }

    private void askAgain(int frame) {
        answer.leaveLastValue();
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
}
