package dev.redactor.core.stored;

import dev.redactor.core.Frames;
import dev.redactor.core.MaskingPolicy;
import dev.redactor.core.Side;
import java.util.ArrayDeque;
import java.util.List;
import java.util.Queue;
import java.util.function.Consumer;

/**
 * Masks the secrets in a stored call or chat. Passages go in as they began, and come out in the same order, masked,
 * once enough of what followed them is known.
 */
public final class SecretFinder {
    /** How far it looks ahead and back, which bounds its memory. */
    private static final int VIEW = Frames.ofMs(60_000);

    private final Conversation talk = new Conversation();
    private final MisheardDigits misheard = new MisheardDigits(talk);
    private final Queue<List<Stretch>> unjudged = new ArrayDeque<>();
    private final Queue<List<Stretch>> judged = new ArrayDeque<>();
    private final Forethought forethought;
    private final Hindsight hindsight;
    private final Consumer<Passage> masked;

    public SecretFinder(Language language, MaskingPolicy policy, Consumer<Passage> masked) {
        forethought = new Forethought(language, policy);
        hindsight = new Hindsight(talk, language, policy.strict());
        this.masked = masked;
    }

    public void add(Passage passage) {
        List<Stretch> stretches = Stretch.of(passage);
        for (Stretch stretch : stretches) {
            forethought.follow(stretch);
            talk.add(stretch);
        }
        unjudged.add(stretches);
        advance(passage.start());
    }

    public void finish() {
        forethought.finish();
        advance(Integer.MAX_VALUE);
    }

    private void advance(int now) {
        while (endsBefore(unjudged, now - VIEW)) {
            unjudged.element().forEach(this::judge);
            judged.add(unjudged.remove());
        }
        while (endsBefore(judged, now - 2 * VIEW)) {
            judged.element().forEach(stretch -> talk.forgetOldest());
            masked.accept(judged.remove().get(0).passage);
        }
    }

    private static boolean endsBefore(Queue<List<Stretch>> passages, int frame) {
        return !passages.isEmpty() && passages.element().get(0).passage.end() < frame;
    }

    private void judge(Stretch stretch) {
        String label = stretch.isNumber ? hindsight.label(stretch) : null;
        if (label != null) {
            stretch.tokens.forEach(token -> token.mask(stretch.types.getOrDefault(token, label)));
            misheard.maskBeside(stretch);
            misheard.maskEcho(stretch, label);
        } else if (!stretch.isNumber && stretch.guarded && stretch.side() == Side.CALLER) {
            misheard.maskUnderGuard(stretch);
        }
    }
}
