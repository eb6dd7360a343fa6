package dev.redactor.server.live;

import dev.redactor.asr.Loading;
import dev.redactor.core.BadInputException;
import dev.redactor.core.MaskingPolicy;
import dev.redactor.media.files.Recording;
import dev.redactor.media.srtp.Srtp;
import dev.redactor.server.demo.DemoCall;
import dev.redactor.server.pipeline.Models;
import dev.redactor.server.replay.ReplayedCall;
import dev.redactor.server.replay.Replayer;
import io.netty.util.concurrent.DefaultThreadFactory;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;

/**
 * Gets the models ready. It loads them while the rest of the node starts, tests them on the opening of the bundled
 * call, and then runs all of that call in the background, so that real calls meet compiled code.
 */
final class WarmUp implements ReplayedCall.Listener, AutoCloseable {
    private static final Executor DAEMON =
            task -> new DefaultThreadFactory("warm-up", true).newThread(task).start();

    private final MaskingPolicy policy;
    private final Loading<Models> models;
    private CompletableFuture<?> background = CompletableFuture.allOf();
    private volatile boolean closed;

    WarmUp(Callable<Models> loader, MaskingPolicy policy) {
        this.policy = policy;
        models = new Loading<>(loader);
    }

    Models models() {
        return models.await();
    }

    void selfTest() {
        for (String failure : replay(DemoCall::greeting)) {
            throw new BadInputException(failure);
        }
        System.gc(); // Loading leaves more garbage than a hundred calls need, and this hands it back.
    }

    void goOnInBackground() {
        background = CompletableFuture.runAsync(Srtp::warmUp, DAEMON)
                .thenRunAsync(() -> replay(DemoCall::recording), DAEMON);
    }

    @Override
    public void heard(short[] samples, int frame) throws IOException {
        if (closed) {
            throw new InterruptedIOException("the node is stopping");
        }
    }

    /** Waits for the step under way, since the JVM's exit frees the runtime that it uses. */
    @Override
    public void close() {
        closed = true;
        models.close();
        background.exceptionally(failure -> null).join();
    }

    private List<String> replay(Callable<Recording> recording) {
        return new Replayer(models(), policy).run(List.of(new Replayer.Job("the self-test", recording, this)), 1);
    }
}
