package dev.redactor.core.frontier;

import dev.redactor.core.CallerFrame;
import dev.redactor.core.Frames;
import dev.redactor.core.dialogue.Dialogue;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Decides, frame by frame and in order, what the agent hears. A frame is first sorted by what it holds, and then
 * released or masked. Either step may wait, and a frame that has waited too long is masked.
 */
public final class Frontier {
    /** The longest that a frame waits for a phrase to be read. */
    static final int DEADLINE = Frames.ofMs(2000);
    /** The beep runs on through short pauses, which hides the rhythm of the digits. */
    private static final int BEEP_BRIDGE = Frames.ofMs(300);

    private record Sorted(Sound sound, boolean guarded, boolean harmless) {}

    private final HeldAudio held;
    private final Sorter sorter;
    private final Dialogue dialogue;
    private final AgentTurns agent;
    private final CallerPhrases phrases;
    private final Consumer<ReleasedFrame> out;
    private final Deque<Sorted> waiting = new ArrayDeque<>();
    private int beepUntil;
    private boolean maskedByHand;
    private int handMaskUntil;

    public Frontier(
            HeldAudio held, Dialogue dialogue, AgentTurns agent, CallerPhrases phrases, Consumer<ReleasedFrame> out) {
        this.held = held;
        this.sorter = new Sorter(held);
        this.dialogue = dialogue;
        this.agent = agent;
        this.phrases = phrases;
        this.out = out;
    }

    public void maskByHand(boolean on) {
        if (maskedByHand && !on) {
            handMaskUntil = held.arrived(); // What was said under the mask stays masked, though it is still held.
        }
        maskedByHand = on;
    }

    /** The count of frames sorted so far. */
    public int sorted() {
        return held.released() + waiting.size();
    }

    /** The same, and the silence after them, which is slow to be sorted where a number has just ended. */
    public int followed() {
        int frame = sorted();
        while (!phrases.busy() && frame < held.arrived() && held.isSilent(frame)) {
            frame++;
        }
        return frame;
    }

    public void advance() {
        while (sorted() < held.arrived() && sortNext()) {
            releaseWhatIsDecided();
        }
        phrases.readOn();
        releaseWhatIsDecided();
    }

    private boolean sortNext() {
        int frame = sorted();
        Sound sound = sorter.sort(frame, dialogue);
        if (sound == null) {
            if (held.anySpeech(frame, frame)) {
                agent.readIfPaused(); // So that the reading is ready by the time the doubt is resolved.
            }
            return false;
        }
        if (sound == Sound.NUMBER || sound == Sound.KEY) {
            phrases.close(true);
        }
        if (sound != Sound.SILENCE && sound != Sound.UNKNOWN && !cuesAreReadBefore(frame)) {
            if (held.age(frame) < DEADLINE) {
                return false;
            }
            sound = Sound.UNKNOWN;
        }
        // A flicker of the number head in the silence after a value is masked, but does not prolong the value.
        boolean flicker =
                dialogue.isInsideValue() && !held.anySpeech(frame - Sorter.SOFT_SOUND, frame + Sorter.SOFT_SOUND);
        boolean harmless = sound == Sound.NUMBER && !flicker && dialogue.numberAt(frame);
        char key = held.frame(frame).pressed();
        if (key != CallerFrame.NO_KEY) {
            if (isMaskedByHand(frame)) {
                dialogue.distrust(); // So that the key is not sent on to a phone menu either.
            }
            dialogue.keyPressed(key, frame);
        }
        // Silence does not wait for the question to be read, yet a quick answer's soft "s" can pass for it.
        boolean softAnswer = sound == Sound.SILENCE && held.isAboveNoise(frame) && agent.mayBeAskingForSecret();
        waiting.add(new Sorted(sound, dialogue.isGuarded() || softAnswer, harmless));
        phrases.sorted(frame, sound);
        return true;
    }

    /** An answer never outruns its cue, whichever side gave it. */
    private boolean cuesAreReadBefore(int frame) {
        return agent.isReadBefore(frame) && (!phrases.awaitsReading() || dialogue.isInsideValue());
    }

    private boolean isMaskedByHand(int frame) {
        return maskedByHand || frame < handMaskUntil;
    }

    private void releaseWhatIsDecided() {
        while (!waiting.isEmpty()) {
            int frame = held.released();
            ReleasedFrame.Kind kind = verdict(frame, waiting.element());
            if (kind == null && held.age(frame) < DEADLINE) {
                return;
            }
            Sound sound = waiting.remove().sound();
            kind = kind == null ? ReleasedFrame.Kind.FAIL_CLOSED : kind;
            if (kind == ReleasedFrame.Kind.SPEECH && !held.anySpeech(frame, frame + Sorter.EDGE)) {
                kind = ReleasedFrame.Kind.PAUSE; // The margin after a word may be dropped to win back delay.
            }
            if (kind.isBeep() && sound != Sound.SILENCE) {
                beepUntil = frame + BEEP_BRIDGE;
            }
            out.accept(ReleasedFrame.of(kind, held.release()));
        }
    }

    private ReleasedFrame.@Nullable Kind verdict(int frame, Sorted sorted) {
        if (isMaskedByHand(frame)) {
            return sorted.sound() == Sound.SILENCE ? ReleasedFrame.Kind.QUIET : ReleasedFrame.Kind.BEEP;
        }
        return switch (sorted.sound()) {
            case UNKNOWN -> ReleasedFrame.Kind.FAIL_CLOSED;
            case KEY -> ReleasedFrame.Kind.BEEP;
            case NUMBER -> sorted.harmless() ? ReleasedFrame.Kind.SPEECH : ReleasedFrame.Kind.BEEP;
            case WORDS -> sorted.guarded() ? phrases.clearance(frame) : ReleasedFrame.Kind.SPEECH;
            case DOUBTFUL_WORDS -> phrases.clearance(frame);
            case FAINT -> pause(frame, true);
            case SILENCE -> pause(frame, sorted.guarded());
        };
    }

    /** After a cue even silence is not passed on: it may hold a digit too soft to be noticed. */
    private ReleasedFrame.Kind pause(int frame, boolean guarded) {
        if (!guarded || phrases.isCleared(frame)) {
            return ReleasedFrame.Kind.PAUSE;
        }
        return frame < beepUntil ? ReleasedFrame.Kind.BEEP : ReleasedFrame.Kind.QUIET;
    }
}
