package dev.redactor.server.live;

import static java.util.Objects.requireNonNullElse;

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
import java.util.concurrent.CompletionException;
import java.util.concurrent.Executor;

/**
 * Gets the models and ciphers ready. It loads them while the rest of the node starts, tests the models on the opening
 * of the bundled call, and then runs all of that call in the background, so that real calls meet compiled code.
 */
final class WarmUp implements ReplayedCall.Listener, AutoCloseable {
    private static final Executor DAEMON =
            task -> new DefaultThreadFactory("warm-up", true).newThread(task).start();

    private final MaskingPolicy policy;
    private final CompletableFuture<Models> models;
    private final CompletableFuture<Void> ciphers = CompletableFuture.runAsync(Srtp::warmUp, DAEMON);
    private CompletableFuture<?> background;
    private volatile boolean closed;

    WarmUp(Callable<Models> loader, MaskingPolicy policy) {
        this.policy = policy;
        models = CompletableFuture.supplyAsync(() -> load(loader), DAEMON);
        background = CompletableFuture.allOf(models, ciphers);
    }

    Models models() {
        try {
            return models.join();
        } catch (CompletionException e) {
            throw new BadInputException(BadInputException.explain(requireNonNullElse(e.getCause(), e)), e);
        }
    }

    void selfTest() {
        for (String failure : replay(DemoCall::greeting)) {
            throw new BadInputException(failure);
        }
        System.gc(); // Loading leaves more garbage than a hundred calls need, and this hands it back.
    }

    void goOnInBackground() {
        background = ciphers.thenRunAsync(() -> replay(DemoCall::recording), DAEMON);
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
        background.exceptionally(failure -> null).join();
    }

    private List<String> replay(Callable<Recording> recording) {
        return new Replayer(models(), policy).run(List.of(new Replayer.Job("the self-test", recording, this)), 1);
    }

    private static Models load(Callable<Models> loader) {
        try {
            return loader.call();
        } catch (Exception e) {
            throw new CompletionException(e);
        }
    }
}
