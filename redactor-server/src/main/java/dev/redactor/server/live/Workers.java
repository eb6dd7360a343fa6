package dev.redactor.server.live;

import dev.redactor.core.MaskingPolicy;
import dev.redactor.core.values.Capture;
import dev.redactor.media.relay.CallQueues;
import dev.redactor.server.config.Config;
import dev.redactor.server.pipeline.Models;
import dev.redactor.server.webhook.CallLabel;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.stream.Stream;

/** The threads that listen to calls. */
public final class Workers implements AutoCloseable {
    /** What every live call uses. */
    record Shared(
            Models models,
            MaskingPolicy policy,
            PhraseThreads phrases,
            Metrics metrics,
            BiConsumer<CallLabel, Capture> values) {}

    private final Shared shared;
    private final List<Worker> workers;

    Workers(Models models, Config config, Metrics metrics, BiConsumer<CallLabel, Capture> values) {
        PhraseThreads phrases = new PhraseThreads(models, metrics, 2 * config.workers());
        shared = new Shared(models, config.masking(), phrases, metrics, values);
        workers = Stream.generate(() -> new Worker(models.streaming(), metrics))
                .limit(config.workers())
                .toList();
        workers.forEach(Worker::start);
    }

    public LiveCall admit(CallQueues queues, CallLabel label) {
        LiveCall call = new LiveCall(shared, queues, label);
        Collections.min(workers, Comparator.comparingInt(Worker::load)).add(call);
        return call;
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
