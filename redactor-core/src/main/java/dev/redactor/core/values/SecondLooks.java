package dev.redactor.core.values;

import dev.redactor.core.CallEvents;
import dev.redactor.core.evidence.PhraseReading;
import dev.redactor.core.evidence.PhraseRequest;
import dev.redactor.core.evidence.Utterance;
import dev.redactor.core.evidence.Word;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Queues the caller's utterances, and decides which get a {@link SecondLook}. For the clearly heard parts of a card it is
 * put off, and never taken if they add up to a valid number just as they were heard.
 */
public final class SecondLooks {
    private final CallEvents events;
    private final List<Utterance> queue = new ArrayList<>();
    private final List<SecondLook> putOff = new ArrayList<>();
    private final Map<PhraseRequest, SecondLook> underWay = new HashMap<>();
    private @Nullable NumberRun run;
    private boolean firstIsSeenTo;

    public SecondLooks(CallEvents events) {
        this.events = events;
    }

    public void add(Utterance utterance) {
        queue.add(SecondLook.unchecked(utterance));
    }

    public boolean busy() {
        return !queue.isEmpty() || !underWay.isEmpty();
    }

    /** The next utterance, if it ended by this frame and needs no more looking at. {@code secret} is the run that is open. */
    public @Nullable Utterance next(int frame, @Nullable NumberRun secret) {
        run = secret;
        putOff.removeIf(look -> !isQueued(look) && (secret == null || !secret.holds(look.utterance())));
        if (secret != null
                && underWay.isEmpty()
                && !putOff.isEmpty()
                && (isOverdue(frame) || !secret.isEarlyInCard(List.of()))) {
            takeAll();
        }
        if (!underWay.isEmpty() || queue.isEmpty() || queue.get(0).end() > frame) {
            return null;
        }
        if (secret != null && !firstIsSeenTo) {
            firstIsSeenTo = true;
            takeOrPutOff(SecondLook.at(queue.get(0)), secret);
        }
        if (secret != null && underWay.isEmpty() && !putOff.isEmpty()) {
            settleCard(secret, queue.get(0));
        }
        if (!underWay.isEmpty()) {
            return null;
        }
        firstIsSeenTo = false;
        return queue.remove(0);
    }

    /** Says whether the reading was a look's. */
    public boolean read(PhraseRequest request, PhraseReading reading) {
        SecondLook look = underWay.remove(request);
        if (look == null) {
            return false;
        }
        Utterance revised = look.revised(reading);
        replace(look, revised);
        if (!Word.texts(revised.best()).equals(Word.texts(look.utterance().best()))) {
            takeAll(); // Where one slip was found there may be two more, and those can pass the checksum.
        }
        return true;
    }

    /** Gives up on all looks, and returns what was queued. */
    public List<Utterance> abandon() {
        List<Utterance> rest = List.copyOf(queue);
        queue.clear();
        putOff.clear();
        underWay.clear();
        firstIsSeenTo = false;
        return rest;
    }

    private void takeOrPutOff(@Nullable SecondLook look, NumberRun secret) {
        if (look != null && look.canBeLeftToChecksum() && secret.isEarlyInCard(List.of())) {
            putOff.add(look);
        } else if (look != null) {
            take(look);
        }
    }

    private void settleCard(NumberRun secret, Utterance next) {
        if (secret.isEarlyInCard(next.best())) {
            return;
        }
        if (secret.isOneCardAsHeard(next)) {
            putOff.forEach(look -> replace(look, SecondLook.asHeard(look.utterance())));
            putOff.clear();
        } else {
            takeAll();
        }
    }

    private void takeAll() {
        putOff.forEach(this::take);
        putOff.clear();
    }

    private void take(SecondLook look) {
        underWay.put(look.request(), look);
        events.wantsRead(look.request());
    }

    private void replace(SecondLook look, Utterance revised) {
        if (isQueued(look)) {
            queue.set(0, revised);
        } else if (run != null) {
            run.revise(look.utterance(), revised);
        }
    }

    private boolean isOverdue(int frame) {
        return frame - putOff.get(0).request().start() > PhraseRequest.LONGEST_PUT_OFF;
    }

    private boolean isQueued(SecondLook look) {
        return !queue.isEmpty() && queue.get(0).equals(look.utterance());
    }
}
