package dev.redactor.it.benchmark;

import dev.redactor.it.Line;
import dev.redactor.it.SpokenCall;
import dev.redactor.media.files.Recording;
import dev.redactor.media.g711.G711;
import dev.redactor.media.rtp.RtpPacket;
import dev.redactor.server.evaluate.Truth;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Queue;

/** One call of the load, with the agent's packets that are still on their way to the caller. */
final class PlayedCall {
    static final G711 CODEC = G711.PCMU;

    private record Sent(byte[] payload, long atNanos) {}

    final String id;
    final LabelledCall recording;
    final SpokenCall spoken;
    /** When each frame was sent. */
    private final long[] sentNanos;

    private final Queue<Sent> onTheirWay = new ArrayDeque<>();

    PlayedCall(String id, LabelledCall recording) throws IOException {
        this.id = id;
        this.recording = recording;
        spoken = new SpokenCall(Line.of(CODEC), CODEC, recording.frames(), recording.truth());
        sentNanos = new long[recording.frames().size()];
    }

    /** Past the recording's end, the agent only listens. */
    void play(int frame) throws IOException {
        if (frame < sentNanos.length) {
            Recording.Frame audio = recording.frames().get(frame);
            spoken.line.customer().say(audio.caller());
            byte[] payload = CODEC.encode(audio.agent());
            sentNanos[frame] = System.nanoTime();
            spoken.line.agent().say(audio.agent());
            onTheirWay.add(new Sent(payload, sentNanos[frame]));
        }
        spoken.toAgent.addAll(spoken.line.agent().receive());
    }

    /** Times the agent's packets that have arrived unchanged, and says whether all have. */
    boolean timeArrivals(Timings delays) throws IOException {
        for (RtpPacket packet : spoken.line.customer().receive()) {
            long now = System.nanoTime();
            int lost = (int) onTheirWay.stream()
                    .takeWhile(sent -> !Arrays.equals(sent.payload(), packet.payload()))
                    .count();
            if (lost < onTheirWay.size()) {
                for (int i = 0; i < lost; i++) {
                    onTheirWay.remove();
                }
                delays.add(now - onTheirWay.remove().atNanos());
            }
        }
        return onTheirWay.isEmpty();
    }

    /** When the packet that holds the word's end was sent. */
    long sentNanos(Truth.Said word) {
        return sentNanos[Math.max(0, Math.min(word.endFrame(), sentNanos.length) - 1)];
    }
}
