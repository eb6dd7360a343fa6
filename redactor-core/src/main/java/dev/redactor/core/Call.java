package dev.redactor.core;

import dev.redactor.core.dialogue.CueClassifier;
import dev.redactor.core.dialogue.Dialogue;
import dev.redactor.core.dialogue.Transaction;
import dev.redactor.core.evidence.EvidenceSink;
import dev.redactor.core.evidence.PhraseReading;
import dev.redactor.core.evidence.PhraseRequest;
import dev.redactor.core.evidence.Utterance;
import dev.redactor.core.evidence.Word;
import dev.redactor.core.frontier.AgentTurns;
import dev.redactor.core.frontier.CallerPhrases;
import dev.redactor.core.frontier.Frontier;
import dev.redactor.core.frontier.HeldAudio;
import dev.redactor.core.transcript.Transcript;
import dev.redactor.core.values.NumberReader;
import dev.redactor.core.values.SecondLooks;
import dev.redactor.core.values.SecretType;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One call's logic. Audio and evidence are pushed in, and verdicts and values come out as events. Its clock is the
 * count of frames pushed. One thread drives it.
 */
public final class Call implements EvidenceSink {
    private final HeldAudio held = new HeldAudio();
    private final Dialogue dialogue;
    private final AgentTurns agent;
    private final CallerPhrases phrases;
    private final Frontier frontier;
    private final SecondLooks looks;
    private final Transcript transcript;

    public Call(CueClassifier cues, NumberReader numbers, MaskingPolicy policy, CallEvents events) {
        looks = new SecondLooks(events);
        dialogue = new Dialogue(cues, numbers, policy, events);
        agent = new AgentTurns(dialogue, events);
        phrases = new CallerPhrases(held, dialogue, numbers, events);
        transcript = new Transcript(events);
        frontier = new Frontier(held, dialogue, agent, phrases, frame -> {
            events.released(frame);
            transcript.released(frame.kind(), dialogue.numbersAreHarmless());
        });
    }

    public void push(CallerFrame frame) {
        if (held.isFull()) {
            advance();
        }
        held.add(frame);
    }

    @Override
    public void examined(Side side, int frame, boolean speech) {
        if (side == Side.CALLER) {
            held.examined(frame, speech);
        } else {
            agent.examined(frame, speech);
        }
    }

    @Override
    public void missed(Side side, int frame) {
        if (side == Side.CALLER) {
            held.missed(frame);
            dialogue.distrust();
        } else {
            agent.missed(frame);
        }
    }

    @Override
    public void numberProbability(int frame, float probability) {
        held.numberProbability(frame, probability);
    }

    @Override
    public void partial(Side side, List<Word> words) {
        if (side == Side.CALLER) {
            phrases.streamed(words);
            dialogue.callerIsSaying(words, phrases.openWords());
        } else {
            agent.streamed(words);
        }
    }

    @Override
    public void utterance(Side side, Utterance utterance) {
        partial(side, utterance.best());
        if (side == Side.CALLER) {
            looks.add(utterance);
        } else {
            transcript.agentSaid(utterance);
        }
    }

    public void read(PhraseRequest request, PhraseReading reading) {
        if (transcript.read(request, reading) || looks.read(request, reading)) {
            return;
        }
        if (request.side() == Side.CALLER) {
            phrases.read(request, reading);
        } else {
            agent.read(request, reading);
        }
    }

    public void transaction(Transaction result) {
        dialogue.transaction(result);
    }

    /** Masks everything while on. It adds to the automatic mask and cannot lift it. */
    public void maskByHand(boolean on) {
        frontier.maskByHand(on);
    }

    /** Treats the call as if a secret had been asked for, until the talk moves on. */
    public void distrust() {
        dialogue.distrust();
    }

    /** The agent says which secret comes next, or wants it again. It raises the guard and never lowers it. */
    public void expect(SecretType type) {
        dialogue.expect(type, frontier.sorted());
    }

    /** While on, all talk is read, at some cost, and comes out as masked lines. */
    public void transcribe(boolean on) {
        transcript.turn(on);
    }

    /** Acts on all that was pushed so far. */
    public void advance() {
        frontier.advance();
        for (Utterance next; (next = nextUtterance()) != null; ) {
            dialogue.callerFinished(next);
        }
        if (!isSettling()) {
            dialogue.timePassed(frontier.followed(), agent.unreadSince());
        }
        dialogue.reportProgress();
    }

    /** Whether audio or a reading is still awaited that could change a value. */
    public boolean isSettling() {
        return looks.busy() || phrases.busy();
    }

    /** Ends any open value; the caller was last on the line at {@code frame}. */
    public void hangUp(int frame) {
        advance();
        looks.abandon().forEach(dialogue::callerFinished);
        dialogue.hangUp(frame);
    }

    private @Nullable Utterance nextUtterance() {
        return phrases.awaitsReading() ? null : looks.next(frontier.followed(), dialogue.openSecret());
    }
}
