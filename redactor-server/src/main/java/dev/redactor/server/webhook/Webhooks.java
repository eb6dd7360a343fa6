package dev.redactor.server.webhook;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.standardwebhooks.Webhook;
import com.standardwebhooks.exceptions.EmptyWebhookSecretException;
import com.standardwebhooks.exceptions.WebhookSigningException;
import dev.failsafe.Failsafe;
import dev.failsafe.RetryPolicy;
import dev.redactor.core.BadInputException;
import dev.redactor.core.values.Capture;
import io.netty.util.concurrent.DefaultThreadFactory;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Base64;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Posts values, signed by the Standard Webhooks scheme. Retries stay in memory, since a CVV may never be stored. */
public final class Webhooks implements AutoCloseable {
    public static final String KEY_VARIABLE = "REDACTOR_WEBHOOK_SECRET";

    private static final Logger LOG = LoggerFactory.getLogger(Webhooks.class);
    private static final String KEY_PREFIX = "whsec_";
    private static final Duration TIMEOUT = Duration.ofSeconds(5);
    private static final Duration FIRST_RETRY = Duration.ofMillis(250);
    private static final Duration SLOWEST_RETRY = Duration.ofSeconds(5);
    /** How long the last deliveries may hold up a shutdown. */
    private static final Duration LAST_CHANCE = Duration.ofSeconds(10);

    static final int MOST_PENDING = 10_000;

    /** Told once of each value whether it was delivered. */
    public interface Outcomes {
        void ended(CallLabel call, Capture capture, boolean delivered);
    }

    private record Value(String id, CallLabel call, Capture capture, Instant captured) {}

    private final URI url;
    private final Webhook signer;
    private final Duration deadline;
    private final Outcomes outcomes;
    private final ScheduledExecutorService executor =
            Executors.newSingleThreadScheduledExecutor(new DefaultThreadFactory("webhooks", true));
    private final HttpClient client = HttpClient.newBuilder()
            .version(HttpClient.Version.HTTP_1_1)
            .connectTimeout(TIMEOUT)
            .executor(executor)
            .build();
    /** Each call's latest delivery. The next waits for it, because a later value replaces an earlier one. */
    private final Map<String, CompletableFuture<?>> latest = new ConcurrentHashMap<>();

    private final Set<Value> pending = ConcurrentHashMap.newKeySet();

    /** A value that is still undelivered at the {@code deadline} is only a liability, and is dropped. */
    public Webhooks(URI url, Webhook signer, Duration deadline, Outcomes outcomes) {
        this.url = url;
        this.signer = signer;
        this.deadline = deadline;
        this.outcomes = outcomes;
    }

    public static Webhook signer(@Nullable String key) {
        if (key == null || key.isBlank()) {
            throw new BadInputException("a webhook URL needs a signing key in " + KEY_VARIABLE);
        }
        try {
            if (key.strip().startsWith(KEY_PREFIX)) {
                return new Webhook(Base64.getDecoder().decode(key.strip().substring(KEY_PREFIX.length())));
            }
        } catch (IllegalArgumentException | EmptyWebhookSecretException e) {
            throw new BadInputException(KEY_VARIABLE + " is not base64 after " + KEY_PREFIX);
        }
        throw new BadInputException(KEY_VARIABLE + " must be " + KEY_PREFIX + " followed by base64");
    }

    @SuppressWarnings("FutureReturnValueIgnored") // The outcome is reported inside the chain.
    public void send(CallLabel call, Capture capture) {
        Value value = new Value("msg_" + UUID.randomUUID(), call, capture, Instant.now());
        pending.add(value);
        if (pending.size() > MOST_PENDING) {
            end(value, "too many values are waiting");
            return;
        }
        CompletableFuture<?> delivery = requireNonNull(latest.compute(
                call.callId(), (id, before) -> (before == null ? CompletableFuture.completedFuture(null) : before)
                        .thenComposeAsync(unused -> deliver(value), executor)
                        .handle(Webhooks::fault)
                        .thenAccept(fault -> end(value, fault))));
        delivery.thenRun(() -> latest.remove(call.callId(), delivery));
    }

    public int pending() {
        return pending.size();
    }

    @Override
    public void close() {
        CompletableFuture.allOf(latest.values().toArray(CompletableFuture<?>[]::new))
                .completeOnTimeout(null, LAST_CHANCE.toMillis(), TimeUnit.MILLISECONDS)
                .join();
        executor.shutdownNow();
        pending.forEach(value -> end(value, "the node stopped"));
    }

    private CompletableFuture<Integer> deliver(Value value) {
        String body = JsonNodeFactory.instance
                .objectNode()
                .put("type", "value.captured")
                .put(
                        "timestamp",
                        value.captured().truncatedTo(ChronoUnit.MILLIS).toString())
                .set("data", value.call().describe(value.capture()))
                .toString();
        RetryPolicy<Integer> retries = RetryPolicy.<Integer>builder()
                .handleResultIf(status -> fault(status, null) != null)
                .abortIf((status, failure) ->
                        Instant.now().isAfter(value.captured().plus(deadline)))
                .withBackoff(FIRST_RETRY, SLOWEST_RETRY)
                .withJitter(0.2)
                .withMaxRetries(-1)
                .onRetry(retry -> {
                    if (retry.getAttemptCount() == 1) {
                        LOG.warn("Retrying a webhook: {}", fault(retry.getLastResult(), retry.getLastException()));
                    }
                })
                .build();
        return Failsafe.with(retries).with(executor).getStageAsync(() -> post(value.id(), body));
    }

    private CompletableFuture<Integer> post(String id, String body) throws WebhookSigningException {
        long now = Instant.now().getEpochSecond();
        HttpRequest request = HttpRequest.newBuilder(url)
                .timeout(TIMEOUT)
                .header("content-type", "application/json")
                .header("webhook-id", id)
                .header("webhook-timestamp", Long.toString(now))
                .header("webhook-signature", signer.sign(id, now, body))
                .POST(HttpRequest.BodyPublishers.ofString(body))
                .build();
        return client.sendAsync(request, HttpResponse.BodyHandlers.discarding())
                .orTimeout(2 * TIMEOUT.toMillis(), TimeUnit.MILLISECONDS)
                .thenApply(HttpResponse::statusCode);
    }

    private void end(Value value, @Nullable String fault) {
        if (!pending.remove(value)) {
            return;
        }
        if (fault != null) {
            LOG.error(
                    "A {} was not delivered ({}) for call {}",
                    value.capture().type().label(),
                    fault,
                    value.call().callId());
        }
        outcomes.ended(value.call(), value.capture(), fault == null);
    }

    /** Null for an accepted post. It gives no exception's message, which could quote a reply that echoes the value. */
    private static @Nullable String fault(@Nullable Integer status, @Nullable Throwable failure) {
        if (failure != null) {
            Throwable cause = failure instanceof CompletionException ? failure.getCause() : failure;
            return requireNonNull(cause).getClass().getSimpleName();
        }
        return status != null && status / 100 == 2 ? null : "HTTP " + status;
    }
}
