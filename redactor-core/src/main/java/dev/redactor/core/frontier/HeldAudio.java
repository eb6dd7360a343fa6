package dev.redactor.core.frontier;

import static java.util.Objects.requireNonNull;

import dev.redactor.core.CallerFrame;
import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;

/** The caller's recent frames, with all that is known about each. */
public final class HeldAudio {
    /** Well above the longest wait, so that no frame is overwritten before its verdict. */
    private static final int CAPACITY = 256;

    private static final int KEPT_AFTER_RELEASE = 32;

    private final @Nullable CallerFrame[] frames = new CallerFrame[CAPACITY];
    private final boolean[] speech = new boolean[CAPACITY];
    private final boolean[] keyDown = new boolean[CAPACITY];
    private final boolean[] missed = new boolean[CAPACITY];
    private final float[] number = new float[CAPACITY];
    private int arrived;
    private int examined;
    private int released;

    public boolean isFull() {
        return arrived - released >= CAPACITY - KEPT_AFTER_RELEASE;
    }

    public void add(CallerFrame frame) {
        int slot = arrived++ % CAPACITY;
        frames[slot] = frame;
        keyDown[slot] = frame.keyDown();
        speech[slot] = false;
        missed[slot] = false;
        number[slot] = 0;
    }

    public void examined(int frame, boolean isSpeech) {
        examined = frame + 1;
        if (holds(frame)) {
            speech[frame % CAPACITY] = isSpeech;
        }
    }

    public void missed(int frame) {
        examined = frame + 1;
        if (holds(frame)) {
            missed[frame % CAPACITY] = true;
        }
    }

    public void numberProbability(int frame, float probability) {
        if (holds(frame)) {
            number[frame % CAPACITY] = probability;
        }
    }

    CallerFrame frame(int frame) {
        return requireNonNull(frames[frame % CAPACITY]);
    }

    /** Lets go of the oldest frame, so that its audio dies young and is cheap to collect. */
    CallerFrame release() {
        CallerFrame frame = frame(released);
        frames[released++ % CAPACITY] = null;
        return frame;
    }

    int released() {
        return released;
    }

    int arrived() {
        return arrived;
    }

    /** How many frames have arrived since this one. */
    int age(int frame) {
        return arrived - 1 - frame;
    }

    boolean isExamined(int frame) {
        return frame < examined;
    }

    boolean anyMissed(int first, int last) {
        return any(first, last, frame -> missed[frame % CAPACITY]);
    }

    boolean isSilent(int frame) {
        return isExamined(frame) && !anySpeech(frame, frame) && !anyMissed(frame, frame) && !anyKeyDown(frame, frame);
    }

    /** The streaming network hears only what stands out from the line's noise, and never rules a number out. */
    boolean isAboveNoise(int frame) {
        return highestNumberProbability(frame, frame) > 0;
    }

    boolean anySpeech(int first, int last) {
        return any(first, last, frame -> speech[frame % CAPACITY]);
    }

    boolean anyKeyDown(int first, int last) {
        return any(first, last, frame -> keyDown[frame % CAPACITY]);
    }

    float highestNumberProbability(int first, int last) {
        float highest = 0;
        for (int frame = first; frame <= last; frame++) {
            highest = holds(frame) ? Math.max(highest, number[frame % CAPACITY]) : highest;
        }
        return highest;
    }

    int framesAbove(float numberProbability, int first, int last) {
        int count = 0;
        for (int frame = first; frame <= last; frame++) {
            count += holds(frame) && number[frame % CAPACITY] > numberProbability ? 1 : 0;
        }
        return count;
    }

    private boolean any(int first, int last, IntPredicate test) {
        for (int frame = first; frame <= last; frame++) {
            if (holds(frame) && test.test(frame)) {
                return true;
            }
        }
        return false;
    }

    private boolean holds(int frame) {
        return frame >= 0 && frame < arrived && frame >= arrived - CAPACITY;
    }
}
