package dev.redactor.server.live;

import ai.onnxruntime.OrtException;
import dev.redactor.asr.BatchRecogniser;
import dev.redactor.asr.SideRecogniser;
import dev.redactor.asr.StreamingModels;
import dev.redactor.core.BadInputException;
import dev.redactor.media.relay.Ticks;
import dev.redactor.media.relay.Transport;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Predicate;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** A thread that owns a share of the calls. Each tick it drains their queues, runs the network, and feeds their cores. */
final class Worker implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(Worker.class);
    /** A worker that has not ticked for this long is stuck. */
    private static final int STUCK_MS = 2000;

    final BusyShare busy = new BusyShare(System.nanoTime());
    private final Queue<LiveCall> calls = new ConcurrentLinkedQueue<>();
    private final BatchRecogniser recogniser;
    private final Metrics metrics;
    private final Thread thread = new Thread(this::run, "worker");
    private volatile long lastTickMs = Transport.nowMs();

    Worker(StreamingModels models, Metrics metrics) {
        this.metrics = metrics;
        recogniser = new BatchRecogniser(models);
        thread.setDaemon(true);
    }

    void start() {
        thread.start();
    }

    void add(LiveCall call) {
        calls.add(call);
    }

    int callCount() {
        return calls.size();
    }

    boolean isTicking() {
        return Transport.nowMs() - lastTickMs < STUCK_MS;
    }

    /** Lets the worker finish with the calls that have been closed, then stops it. */
    @Override
    public void close() {
        thread.interrupt();
        try {
            thread.join(STUCK_MS);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    private void run() {
        long due = Ticks.workBegan(System.nanoTime());
        while (!Thread.interrupted()) {
            long began = System.nanoTime();
            tick(began - due > Ticks.NANOS);
            lastTickMs = Transport.nowMs();
            long ended = System.nanoTime();
            busy.worked(began, ended);
            metrics.ticked(ended - began);
            due = Math.max(due + Ticks.NANOS, Ticks.workBegan(began - Ticks.NANOS));
            LockSupport.parkNanos(due - System.nanoTime());
        }
        tick(true);
        recogniser.close();
    }

    private void tick(boolean late) {
        List<SideRecogniser> sides = new ArrayList<>();
        forEachCall(call -> {
            call.drain();
            sides.addAll(call.sides());
            return false;
        });
        try {
            // On time, a side that has just begun to speak catches up over the next ticks, which keeps batches full.
            boolean more = recogniser.step(sides);
            while (late && more) {
                more = recogniser.step(sides);
            }
        } catch (OrtException | RuntimeException | Error e) {
            report(e);
        }
        forEachCall(LiveCall::advance);
    }

    private void forEachCall(Predicate<LiveCall> isOverAfter) {
        calls.removeIf(call -> {
            try {
                return isOverAfter.test(call);
            } catch (RuntimeException | Error e) {
                report(e);
                return call.restart();
            }
        });
    }

    private void report(Throwable failure) {
        metrics.recogniserFailed();
        LOG.error("Recognition failed, so its audio is masked: {}", BadInputException.explain(failure));
    }
}
