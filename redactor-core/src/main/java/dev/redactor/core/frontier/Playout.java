package dev.redactor.core.frontier;

import dev.redactor.core.Frames;
import java.util.Queue;

/**
 * Times the released frames for the agent's ear: one frame each 20 ms, whatever the frontier has managed. It keeps a
 * cushion so that short waits do not break words, and wins back longer ones by dropping pauses and beeps.
 */
public final class Playout {
    /** The streaming model's lag and step, and the worker's tick. */
    static final int CUSHION_MS = 160;
    /** Words that had a pause between them keep this much of it. */
    private static final int SHORTEST_PAUSE = Frames.ofMs(40);
    /** With nothing released for longer than the frontier ever waits, the worker is stuck. */
    private static final int STUCK = Frontier.DEADLINE + Frames.ofMs(200);

    private final Queue<ReleasedFrame> released;
    private int sinceSpeech = SHORTEST_PAUSE;
    private int starved;
    private boolean beeping;

    /** Another thread may fill the queue, if it is a concurrent one. */
    public Playout(Queue<ReleasedFrame> released) {
        this.released = released;
    }

    public boolean isStuck() {
        return starved > STUCK;
    }

    public short[] next(long nowMs) {
        ReleasedFrame head = released.peek();
        while (head != null && canDrop(head, nowMs)) {
            beeping = released.remove().kind().isBeep();
            head = released.peek();
        }
        starved = head == null ? Math.min(starved + 1, STUCK + 1) : 0;
        boolean midWord = head != null && head.kind() == ReleasedFrame.Kind.SPEECH && sinceSpeech == 0;
        if (head == null || (!midWord && nowMs - head.arrivedMs() < CUSHION_MS)) {
            sinceSpeech = Math.min(sinceSpeech + 1, SHORTEST_PAUSE);
            return beeping || isStuck() ? ReleasedFrame.BEEP : ReleasedFrame.QUIET;
        }
        released.remove();
        beeping = head.kind().isBeep();
        sinceSpeech = head.kind() == ReleasedFrame.Kind.SPEECH ? 0 : Math.min(sinceSpeech + 1, SHORTEST_PAUSE);
        return head.samples();
    }

    private boolean canDrop(ReleasedFrame frame, long nowMs) {
        boolean late = nowMs - frame.arrivedMs() >= CUSHION_MS + Frames.MS;
        return late && frame.kind() != ReleasedFrame.Kind.SPEECH && sinceSpeech >= SHORTEST_PAUSE;
    }
}
