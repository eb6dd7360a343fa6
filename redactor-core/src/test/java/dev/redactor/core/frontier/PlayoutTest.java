package dev.redactor.core.frontier;

import static org.assertj.core.api.Assertions.assertThat;

import dev.redactor.core.CallerFrame;
import dev.redactor.core.Frames;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;

class PlayoutTest {
    private final Queue<ReleasedFrame> released = new ArrayDeque<>();
    private final Playout playout = new Playout(released);

    @Test
    void speechIsPlayedUnchangedAfterTheCushion() {
        short[] word = release(ReleasedFrame.Kind.SPEECH, 0);

        assertThat(playout.next(100)).isSameAs(ReleasedFrame.QUIET);
        assertThat(playout.next(Playout.CUSHION_MS)).isSameAs(word);
    }

    @Test
    void maskedFramesCarryNothingOfTheOriginal() {
        release(ReleasedFrame.Kind.BEEP, 0);

        assertThat(playout.next(Playout.CUSHION_MS)).isSameAs(ReleasedFrame.BEEP);
    }

    @Test
    void aWaitIsWonBackInTheNextPause() {
        release(ReleasedFrame.Kind.SPEECH, 0);
        IntStream.range(1, 60).forEach(frame -> release(ReleasedFrame.Kind.PAUSE, frame));
        short[] next = release(ReleasedFrame.Kind.SPEECH, 60);

        long now = 800;
        while (playout.next(now) != next) {
            now += Frames.MS;
        }

        assertThat(now - 60 * Frames.MS).isLessThanOrEqualTo(Playout.CUSHION_MS + Frames.MS);
    }

    @Test
    void aWorkerThatReleasesNothingIsHeardAsTheBeep() {
        short[] last = new short[0];
        for (int frame = 0; frame < Frames.ofMs(3000); frame++) {
            last = playout.next((long) frame * Frames.MS);
        }

        assertThat(last).isSameAs(ReleasedFrame.BEEP);
    }

    @Property(seed = "1")
    void speechIsNeverDroppedOrReordered(
            @ForAll List<ReleasedFrame.Kind> kinds, @ForAll @IntRange(max = 3000) int lateMs) {
        List<short[]> speech = new ArrayList<>();
        Queue<ReleasedFrame> queue = new ArrayDeque<>();
        for (ReleasedFrame.Kind kind : kinds) {
            short[] samples = {(short) (kind == ReleasedFrame.Kind.SPEECH ? 1 : 0)};
            queue.add(new ReleasedFrame(kind, samples, (long) queue.size() * Frames.MS));
            if (kind == ReleasedFrame.Kind.SPEECH) {
                speech.add(samples);
            }
        }
        Playout fresh = new Playout(queue);
        List<short[]> played = new ArrayList<>();
        for (long now = lateMs; !queue.isEmpty(); now += Frames.MS) {
            played.add(fresh.next(now));
        }

        assertThat(played.stream().filter(samples -> samples[0] == 1).toList()).isEqualTo(speech);
    }

    private short[] release(ReleasedFrame.Kind kind, int frame) {
        short[] samples = {1, 2, 3};
        released.add(
                ReleasedFrame.of(kind, new CallerFrame(samples, (long) frame * Frames.MS, false, CallerFrame.NO_KEY)));
        return samples;
    }
}
