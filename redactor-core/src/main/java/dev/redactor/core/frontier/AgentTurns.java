package dev.redactor.core.frontier;

import static java.util.Objects.requireNonNull;

import dev.redactor.core.CallEvents;
import dev.redactor.core.Frames;
import dev.redactor.core.Side;
import dev.redactor.core.dialogue.Dialogue;
import dev.redactor.core.evidence.PhraseReading;
import dev.redactor.core.evidence.PhraseRequest;
import dev.redactor.core.evidence.Word;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Follows the agent's speech, has the end of each turn read, and says whether the caller has got ahead of that. */
public final class AgentTurns {
    private static final int NEVER = Integer.MAX_VALUE;
    /** A pause this long ends a turn. */
    private static final int TURN_GAP = Frames.ofMs(360);
    /** Only this much of the end of a turn is read: about the classifier's twenty words. */
    private static final int TAIL = Frames.ofMs(6000);
    /** Less speech than this is a click or a breath. */
    private static final int SHORTEST_TURN = Frames.ofMs(140);

    private static final int PADDING = Frames.ofMs(120);
    /** Nobody answers words sooner than this after they begin. */
    private static final int REACTION = Frames.ofMs(400);
    /** While both talk, the agent is read again this often. */
    private static final int DOUBLE_TALK_INTERVAL = Frames.ofMs(800);

    private record Asked(PhraseRequest request, int turnStart, int unreadSince, boolean whole) {}

    private final Dialogue dialogue;
    private final CallEvents events;
    private final StreamedWords streamed = new StreamedWords();
    private final Deque<Asked> asked = new ArrayDeque<>();
    private final Map<PhraseRequest, PhraseReading> answered = new HashMap<>();
    private int turnStart = NEVER;
    private int unaskedSince = NEVER;
    private int lastSpeech;
    private int speechFrames;
    private int now;
    /** Of the streamed words that are not yet read; null until it is needed. */
    private @Nullable Boolean suggestsSecret;

    public AgentTurns(Dialogue dialogue, CallEvents events) {
        this.dialogue = dialogue;
        this.events = events;
    }

    public void examined(int frame, boolean speech) {
        now = frame + 1;
        if (speech) {
            turnStart = Math.min(turnStart, frame);
            unaskedSince = Math.min(unaskedSince, frame);
            lastSpeech = frame;
            speechFrames++;
        } else if (frame - lastSpeech >= TURN_GAP) {
            endTurn(false);
        }
    }

    public void missed(int frame) {
        examined(frame, false);
        dialogue.distrust();
    }

    public void streamed(List<Word> words) {
        streamed.update(words);
        suggestsSecret = null;
    }

    /** Readings take effect in the order of the speech, whichever comes back first. */
    public void read(PhraseRequest request, PhraseReading reading) {
        answered.put(request, reading);
        while (!asked.isEmpty() && answered.containsKey(asked.element().request())) {
            Asked turn = asked.remove();
            List<String> words =
                    streamed.between(turn.request().start(), turn.request().end());
            PhraseReading answer = requireNonNull(answered.remove(turn.request()));
            dialogue.agentSaid(answer, words, turn.turnStart(), turn.request().end(), turn.whole());
        }
    }

    /** Where the first turn that is not read to its end began. */
    public int unreadSince() {
        return asked.isEmpty() ? turnStart : asked.element().turnStart();
    }

    /** Whether all that could have prompted this caller frame has been read. If not, it is asked for. */
    boolean isReadBefore(int frame) {
        if (now <= frame - REACTION || (!asked.isEmpty() && asked.element().unreadSince() <= frame - REACTION)) {
            return false;
        }
        int allowance = unaskedSince == turnStart ? REACTION : DOUBLE_TALK_INTERVAL;
        boolean paused = isPaused();
        if (unaskedSince > frame - (paused ? REACTION : allowance)) {
            return true;
        }
        if (paused) {
            endTurn(true);
        } else {
            ask(false, true);
        }
        return asked.isEmpty();
    }

    /** Whether a turn that is not read to its end sounds like a request for a secret. */
    boolean mayBeAskingForSecret() {
        if (unreadSince() == NEVER) {
            return false;
        }
        if (suggestsSecret == null) {
            suggestsSecret = dialogue.suggestsRequest(streamed.between(unreadSince(), NEVER));
        }
        return suggestsSecret;
    }

    void readIfPaused() {
        if (isPaused()) {
            endTurn(true);
        }
    }

    private boolean isPaused() {
        return now - lastSpeech > PADDING;
    }

    private void endTurn(boolean urgent) {
        if (turnStart != NEVER && speechFrames >= SHORTEST_TURN) {
            ask(true, urgent);
        }
        turnStart = unaskedSince = NEVER;
        speechFrames = 0;
    }

    private void ask(boolean whole, boolean urgent) {
        int end = whole ? Math.min(now, lastSpeech + 1 + PADDING) : now;
        int start = Math.max(0, Math.max(turnStart - PADDING, end - (whole ? TAIL : TAIL / 2)));
        PhraseRequest request = new PhraseRequest(Side.AGENT, start, end, urgent);
        asked.add(new Asked(request, turnStart, unaskedSince, whole));
        unaskedSince = NEVER;
        List<String> heard = asked.size() == 1 ? streamed.closelyFitting(start, end) : List.of();
        if (dialogue.needsNoReading(Side.AGENT, heard)) {
            read(request, PhraseReading.of(heard, 0));
        } else {
            events.wantsRead(request);
        }
    }
}
