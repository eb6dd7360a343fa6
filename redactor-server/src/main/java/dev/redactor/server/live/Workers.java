package dev.redactor.server.live;

import dev.redactor.core.MaskingPolicy;
import dev.redactor.core.values.Capture;
import dev.redactor.core.values.SecretType;
import dev.redactor.media.relay.CallQueues;
import dev.redactor.server.config.Config;
import dev.redactor.server.pipeline.Models;
import dev.redactor.server.webhook.CallLabel;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.BiConsumer;
import java.util.stream.Stream;

/** The threads that listen to calls. */
public final class Workers implements AutoCloseable {
    /** What every live call uses. */
    record Shared(
            Models models,
            MaskingPolicy policy,
            List<SecretType> types,
            PhraseThreads phrases,
            Metrics metrics,
            BiConsumer<CallLabel, Capture> values) {}

    /** Above this share of their time, threads fall behind whenever many callers speak at once. */
    private static final double MOST_BUSY = 0.7;

    private final Shared shared;
    private final List<Worker> workers;
    private final AtomicLong admitted = new AtomicLong();

    Workers(Models models, Config config, Metrics metrics, BiConsumer<CallLabel, Capture> values) {
        PhraseThreads phrases = new PhraseThreads(models, metrics, 2 * config.workers());
        shared = new Shared(models, config.masking(), config.secretTypes(), phrases, metrics, values);
        workers = Stream.generate(() -> new Worker(models.streaming(), metrics))
                .limit(config.workers())
                .toList();
        workers.forEach(Worker::start);
        metrics.declareCaptures(shared.types());
        metrics.watchHeadroom(this::headroom);
    }

    public LiveCall admit(CallQueues queues, CallLabel label) {
        LiveCall call = new LiveCall(shared, queues, label, admitted.incrementAndGet());
        Collections.min(workers, Comparator.comparingInt(Worker::callCount)).add(call);
        return call;
    }

    /** The share of the node that is still free, by measurement: 1 when idle, and 0 or less when full. */
    public double headroom() {
        long now = System.nanoTime();
        double streaming = workers.stream()
                .mapToDouble(worker -> worker.busy.at(now))
                .average()
                .orElseThrow();
        return 1 - Math.max(streaming, shared.phrases().busyAt(now)) / MOST_BUSY;
    }

    public boolean areTicking() {
        return workers.stream().allMatch(Worker::isTicking);
    }

    @Override
    public void close() {
        workers.forEach(Worker::close);
        shared.phrases().close();
    }
}
