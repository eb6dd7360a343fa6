package dev.redactor.server.live;

import dev.redactor.core.BadInputException;
import dev.redactor.core.MaskingPolicy;
import dev.redactor.media.files.Recording;
import dev.redactor.server.demo.DemoCall;
import dev.redactor.server.pipeline.Models;
import dev.redactor.server.replay.ReplayedCall;
import dev.redactor.server.replay.Replayer;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;

/** Runs the bundled call through the models: its opening as a self-test, and all of it to get the code compiled. */
final class WarmUp implements ReplayedCall.Listener, AutoCloseable {
    private final Models models;
    private final MaskingPolicy policy;
    private CompletableFuture<?> background = CompletableFuture.completedFuture(null);
    private volatile boolean closed;

    WarmUp(Models models, MaskingPolicy policy) {
        this.models = models;
        this.policy = policy;
    }

    void selfTest() {
        for (String failure : replay(DemoCall::greeting)) {
            throw new BadInputException(failure);
        }
    }

    void goOnInBackground() {
        background = CompletableFuture.runAsync(() -> replay(DemoCall::recording), task -> {
            Thread thread = new Thread(task, "warm-up");
            thread.setDaemon(true);
            thread.start();
        });
    }

    @Override
    public void heard(short[] samples, int frame) throws IOException {
        if (closed) {
            throw new InterruptedIOException("the node is stopping");
        }
    }

    /** Waits for the frame under way, since the JVM's exit frees the runtime that it uses. */
    @Override
    public void close() {
        closed = true;
        background.exceptionally(failure -> null).join();
    }

    private List<String> replay(Callable<Recording> recording) {
        return new Replayer(models, policy).run(List.of(new Replayer.Job("the self-test", recording, this)), 1);
    }
}
