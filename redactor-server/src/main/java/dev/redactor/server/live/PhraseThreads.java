package dev.redactor.server.live;

import dev.redactor.asr.phrase.PhraseAudio;
import dev.redactor.core.evidence.PhraseReading;
import dev.redactor.media.relay.Transport;
import dev.redactor.server.pipeline.Models;
import io.netty.util.concurrent.DefaultThreadFactory;
import java.util.Comparator;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.PriorityBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** Reads phrases on threads of their own, most urgent first, so that no worker's tick waits for one. */
final class PhraseThreads implements AutoCloseable {
    /** A phrase that nothing waits on yet may be overtaken for this long. */
    private static final int SLACK_MS = 250;
    /** The audio that waited on an older one is masked already. */
    private static final int STALE_MS = 2000;

    private record Job(PhraseAudio audio, long askedMs, long dueMs, Consumer<PhraseReading> answer) {}

    private final BlockingQueue<Job> jobs = new PriorityBlockingQueue<>(64, Comparator.comparingLong(Job::dueMs));
    private final List<BusyShare> shares;
    private final ExecutorService threads;
    private final Models models;
    private final Metrics metrics;

    PhraseThreads(Models models, Metrics metrics, int count) {
        this.models = models;
        this.metrics = metrics;
        threads = Executors.newFixedThreadPool(count, new DefaultThreadFactory("phrases", true, Thread.MIN_PRIORITY));
        shares = Stream.generate(() -> new BusyShare(System.nanoTime()))
                .limit(count)
                .toList();
        shares.forEach(busy -> threads.execute(() -> work(busy)));
    }

    void read(PhraseAudio audio, boolean urgent, Consumer<PhraseReading> answer) {
        long now = Transport.nowMs();
        jobs.add(new Job(audio, now, now + (urgent ? 0 : SLACK_MS), answer));
    }

    double busyAt(long nowNanos) {
        return shares.stream().mapToDouble(busy -> busy.at(nowNanos)).average().orElseThrow();
    }

    /** Waits for the readings under way, since the JVM's exit frees the runtime that they use. */
    @Override
    public void close() {
        threads.shutdownNow();
        try {
            threads.awaitTermination(STALE_MS, TimeUnit.MILLISECONDS);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    private void work(BusyShare busy) {
        try {
            while (true) {
                Job job = jobs.take();
                long began = System.nanoTime();
                boolean stale = Transport.nowMs() - job.askedMs() > STALE_MS;
                job.answer().accept(stale ? PhraseReading.FAILED : models.read(job.audio()));
                busy.worked(began, System.nanoTime());
                metrics.phraseRead(Transport.nowMs() - job.askedMs());
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }
}
