package dev.redactor.server.replay;

import ai.onnxruntime.OrtException;
import dev.redactor.asr.BatchRecogniser;
import dev.redactor.asr.SideRecogniser;
import dev.redactor.core.BadInputException;
import dev.redactor.core.MaskingPolicy;
import dev.redactor.media.files.Recording;
import dev.redactor.server.pipeline.Models;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.stream.Stream;

/** Runs recordings as fast as they go: several threads, each taking many calls through the network together. */
public final class Replayer {
    /** Enough for the network's batches to pay, and few enough for the calls to stay in the processor's cache. */
    private static final int CALLS_A_THREAD = 16;

    public record Job(String name, Callable<Recording> recording, ReplayedCall.Listener listener) {}

    private interface Step {
        boolean ends(ReplayedCall call) throws IOException;
    }

    private final Models models;
    private final MaskingPolicy policy;
    private final Queue<String> failures = new ConcurrentLinkedQueue<>();

    public Replayer(Models models, MaskingPolicy policy) {
        this.models = models;
        this.policy = policy;
    }

    /** A job that fails does not stop the others. Returns a line for each that did. */
    public List<String> run(List<Job> jobs, int threads) {
        Queue<Job> waiting = new ConcurrentLinkedQueue<>(jobs);
        int share = Math.min(CALLS_A_THREAD, (jobs.size() + threads - 1) / threads);
        Stream.generate(() -> CompletableFuture.runAsync(
                        () -> work(waiting, share), task -> new Thread(task, "replay").start()))
                .limit(Math.min(threads, jobs.size()))
                .toList()
                .forEach(CompletableFuture::join);
        return failures.stream().sorted().toList();
    }

    private void work(Queue<Job> waiting, int share) {
        Map<ReplayedCall, Job> calls = new LinkedHashMap<>();
        try (BatchRecogniser recogniser = new BatchRecogniser(models.streaming())) {
            for (int tick = 0; !waiting.isEmpty() || !calls.isEmpty(); tick++) {
                // Calls start on even ticks only, so that their 40 ms steps fall in the same batch.
                Job job;
                while (tick % 2 == 0 && calls.size() < share && (job = waiting.poll()) != null) {
                    start(job, calls);
                }
                List<SideRecogniser> sides = new ArrayList<>();
                advance(calls, call -> {
                    call.feed();
                    return !sides.addAll(call.sides());
                });
                recogniser.step(sides);
                advance(calls, ReplayedCall::play);
            }
        } catch (OrtException e) {
            failures.add("the streaming model failed to run, so it may be damaged");
        }
    }

    /** Takes a step on every call, and closes those that it ends. */
    private void advance(Map<ReplayedCall, Job> calls, Step step) {
        calls.entrySet()
                .removeIf(call -> ends(call.getValue(), () -> step.ends(call.getKey()))
                        && ends(call.getValue(), () -> {
                            call.getKey().close();
                            return true;
                        }));
    }

    private void start(Job job, Map<ReplayedCall, Job> calls) {
        ends(
                job,
                () -> calls.put(new ReplayedCall(models, policy, job.recording().call(), job.listener()), job) == null);
    }

    /** The step's own answer, or true if it failed. */
    private boolean ends(Job job, Callable<Boolean> step) {
        try {
            return step.call();
        } catch (Exception e) {
            String reason = BadInputException.explain(e);
            failures.add(reason.contains(job.name()) ? reason : job.name() + ": " + reason);
            return true;
        }
    }
}
