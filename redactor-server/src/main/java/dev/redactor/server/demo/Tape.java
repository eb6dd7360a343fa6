package dev.redactor.server.demo;

import dev.redactor.core.BadInputException;
import dev.redactor.core.Frames;
import dev.redactor.media.files.Recording;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/** A whole recording in memory. */
public record Tape(List<short[]> caller, List<short[]> agent) {
    /** The demo plays in real time, and holds all of its audio. */
    private static final int MOST_MINUTES = 30;

    /** Closes the recording. */
    public static Tape of(Recording recording, String name) throws IOException {
        Tape tape = new Tape(new ArrayList<>(), new ArrayList<>());
        try (recording) {
            for (Recording.Frame frame = recording.next(); frame != null; frame = recording.next()) {
                if (tape.frames() == Frames.ofMs(MOST_MINUTES * 60_000)) {
                    throw new BadInputException(name + ": the demo plays at most " + MOST_MINUTES
                            + " minutes; `redactor replay` takes any length");
                }
                tape.caller.add(frame.caller());
                tape.agent.add(frame.agent());
            }
        }
        if (tape.frames() == 0) {
            throw new BadInputException(name + ": it holds no audio");
        }
        return tape;
    }

    public int frames() {
        return caller.size();
    }

    /** A two-channel WAV file of the part between two times. */
    public byte[] excerpt(int fromMs, int toMs) {
        int first = Frames.ofMs(fromMs) * Frames.SAMPLES;
        return Wav.of(
                2, Frames.ofMs(toMs - fromMs), (channel, at) -> sample(channel == 0 ? caller : agent, first + at));
    }

    /** Silence past the end. */
    static int sample(List<short[]> frames, int at) {
        return at / Frames.SAMPLES < frames.size() ? frames.get(at / Frames.SAMPLES)[at % Frames.SAMPLES] : 0;
    }
}
