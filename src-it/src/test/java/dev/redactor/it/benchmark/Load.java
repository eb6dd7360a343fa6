package dev.redactor.it.benchmark;

import dev.redactor.core.Frames;
import dev.redactor.it.SpokenCall;
import dev.redactor.server.demo.ControlClient;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;

/**
 * Plays calls in real time through anything that speaks rtpengine's control protocol. One thread does all the media,
 * and a second hangs up, so that no packet waits for a reply.
 */
final class Load {
    /** Each step sends the next frame of a share of the calls. */
    private static final int STEPS_A_FRAME = 4;

    private static final long STEP_NANOS = TimeUnit.MILLISECONDS.toNanos(Frames.MS) / STEPS_A_FRAME;
    /** How often a phone is looked at while a packet is due there, and so how much a delay can be overstated. */
    private static final long LOOK_NANOS = TimeUnit.MICROSECONDS.toNanos(500);
    /** The calls start over this long. */
    private static final int SPREAD_FRAMES = Frames.ofMs(2000);

    final List<PlayedCall> calls = new ArrayList<>();
    private final Timings agentDelays = new Timings();
    private final Timings lateness = new Timings();
    private final Set<PlayedCall> expecting = new LinkedHashSet<>();
    private final List<LabelledCall> recordings;

    Load(List<LabelledCall> recordings) throws IOException {
        this.recordings = recordings;
        for (LabelledCall recording : recordings) {
            calls.add(new PlayedCall("call" + calls.size(), recording));
        }
    }

    static Duration cpuTime(ProcessHandle process) {
        return process.info().totalCpuDuration().orElseThrow();
    }

    /** Sets the calls up, plays them, hangs up, and adds what it cost the relay. {@code watcher} runs at each step. */
    void run(String name, ProcessHandle relay, ControlClient control, Runnable watcher, Table table)
            throws IOException, InterruptedException, ExecutionException {
        System.gc(); // Or the first collection would copy the recordings in mid-call.
        Duration relayBefore = cpuTime(relay);
        Duration ownBefore = cpuTime(ProcessHandle.current());
        long began = System.nanoTime();
        ExecutorService signalling = Executors.newSingleThreadExecutor();
        try {
            for (PlayedCall call : calls) {
                control.connect(call.id, call.spoken.line.customer(), call.spoken.line.agent());
            }
            for (Future<?> hangUp : play(control, signalling, watcher)) {
                hangUp.get();
            }
        } finally {
            signalling.shutdownNow();
            for (PlayedCall call : calls) {
                call.spoken.line.close();
            }
        }
        double seconds = LabelledCall.seconds(recordings);
        table.add(
                name + ": calls per core",
                "%.0f",
                1000 * seconds / cpuTime(relay).minus(relayBefore).toMillis());
        table.add(
                name + ": the agent's delay, median / p99",
                "%.1f / %.1f ms; %.2f%% of packets delivered",
                agentDelays.percentileMs(50),
                agentDelays.percentileMs(99),
                100.0 * agentDelays.count() * Frames.MS / 1000 / seconds);
        System.err.printf(
                "The load generator took %.0f%% of a core, and ran %.1f ms late at p99%n",
                100.0 * cpuTime(ProcessHandle.current()).minus(ownBefore).toNanos() / (System.nanoTime() - began),
                lateness.percentileMs(99));
    }

    private List<Future<?>> play(ControlClient control, ExecutorService signalling, Runnable watcher)
            throws IOException {
        List<Future<?>> hangUps = new ArrayList<>();
        long began = System.nanoTime();
        for (int step = 0; hangUps.size() < calls.size(); step++) {
            listenUntil(began + step * STEP_NANOS);
            for (int i = step % STEPS_A_FRAME; i < calls.size(); i += STEPS_A_FRAME) {
                PlayedCall call = calls.get(i);
                int frame = step / STEPS_A_FRAME - i * SPREAD_FRAMES / calls.size();
                int end = call.recording.frames().size() + SpokenCall.TAIL_FRAMES;
                if (frame == end) {
                    expecting.remove(call);
                    hangUps.add(signalling.submit(
                            () -> control.ask(Map.of("command", "delete", "call-id", call.id, "from-tag", "a"))));
                } else if (frame >= 0 && frame < end) {
                    call.play(frame);
                    expecting.add(call);
                }
            }
            watcher.run();
        }
        return hangUps;
    }

    private void listenUntil(long dueNanos) throws IOException {
        do {
            long left = dueNanos - System.nanoTime();
            LockSupport.parkNanos(expecting.isEmpty() ? left : Math.min(left, LOOK_NANOS));
            for (Iterator<PlayedCall> each = expecting.iterator(); each.hasNext(); ) {
                if (each.next().timeArrivals(agentDelays)) {
                    each.remove();
                }
            }
        } while (System.nanoTime() < dueNanos);
        lateness.add(System.nanoTime() - dueNanos);
    }
}
