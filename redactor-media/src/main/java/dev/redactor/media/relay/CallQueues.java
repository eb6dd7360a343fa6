package dev.redactor.media.relay;

import dev.redactor.core.CallerFrame;
import dev.redactor.core.frontier.ReleasedFrame;
import java.util.Queue;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.ConcurrentLinkedQueue;

/** All that passes between a call's network thread and its worker. Each queue has one writer and one reader. */
public final class CallQueues {
    /** Ten seconds. A worker this far behind is stuck, and audio is dropped rather than piled up. */
    private static final int MOST_FRAMES = 500;

    public final Queue<CallerFrame> caller = new ArrayBlockingQueue<>(MOST_FRAMES);
    public final Queue<short[]> agent = new ArrayBlockingQueue<>(MOST_FRAMES);
    public final Queue<ReleasedFrame> released = new ConcurrentLinkedQueue<>();
    public final Queue<Character> menuKeys = new ConcurrentLinkedQueue<>();
}
