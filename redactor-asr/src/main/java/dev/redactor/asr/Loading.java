package dev.redactor.asr;

import static java.util.Objects.requireNonNullElse;

import dev.redactor.core.BadInputException;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;

/** A model that loads on a thread of its own, so that a start uses more than one core. */
public final class Loading<T> implements AutoCloseable {
    private final CompletableFuture<T> result;

    public Loading(Callable<T> loader) {
        result = CompletableFuture.supplyAsync(() -> {
            try {
                return loader.call();
            } catch (Exception e) {
                throw new CompletionException(e);
            }
        });
    }

    public T await() {
        try {
            return result.join();
        } catch (CompletionException e) {
            throw new BadInputException(BadInputException.explain(requireNonNullElse(e.getCause(), e)), e);
        }
    }

    /** Waits for the end, since the JVM's exit frees the runtime that a loader uses. */
    @Override
    public void close() {
        result.handle((model, failure) -> this).join();
    }
}
