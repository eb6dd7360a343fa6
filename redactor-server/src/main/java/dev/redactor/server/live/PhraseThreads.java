package dev.redactor.server.live;

import dev.redactor.core.evidence.PhraseReading;
import dev.redactor.media.relay.Transport;
import dev.redactor.server.pipeline.Models;
import io.netty.util.concurrent.DefaultThreadFactory;
import java.util.Comparator;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.PriorityBlockingQueue;
import java.util.function.Consumer;

/** Reads phrases on threads of their own, most urgent first, so that no worker's tick waits for one. */
final class PhraseThreads implements AutoCloseable {
    /** A phrase that nothing waits on yet may be overtaken for this long. */
    private static final int SLACK_MS = 250;
    /** The audio that waited on an older one is masked already. */
    private static final int STALE_MS = 2000;

    private record Job(float[] audio, long askedMs, long dueMs, Consumer<PhraseReading> answer) {}

    private final BlockingQueue<Job> jobs = new PriorityBlockingQueue<>(64, Comparator.comparingLong(Job::dueMs));
    private final ExecutorService threads;
    private final Models models;
    private final Metrics metrics;

    PhraseThreads(Models models, Metrics metrics, int count) {
        this.models = models;
        this.metrics = metrics;
        threads = Executors.newFixedThreadPool(count, new DefaultThreadFactory("phrases", true));
        for (int i = 0; i < count; i++) {
            threads.execute(this::work);
        }
    }

    void read(float[] audio, boolean urgent, Consumer<PhraseReading> answer) {
        long now = Transport.nowMs();
        jobs.add(new Job(audio, now, now + (urgent ? 0 : SLACK_MS), answer));
    }

    @Override
    public void close() {
        threads.shutdownNow();
    }

    private void work() {
        try {
            while (true) {
                Job job = jobs.take();
                boolean stale = Transport.nowMs() - job.askedMs() > STALE_MS;
                job.answer().accept(stale ? PhraseReading.FAILED : models.read(job.audio()));
                metrics.phraseRead(Transport.nowMs() - job.askedMs());
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }
}
