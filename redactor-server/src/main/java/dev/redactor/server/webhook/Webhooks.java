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
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Posts values, signed by the Standard Webhooks scheme. Retries stay in memory, since a CVV may never be stored. */
public final class Webhooks {
    public static final String KEY_VARIABLE = "REDACTOR_WEBHOOK_SECRET";

    private static final Logger LOG = LoggerFactory.getLogger(Webhooks.class);
    private static final String KEY_PREFIX = "whsec_";
    private static final Duration TIMEOUT = Duration.ofSeconds(5);
    private static final Duration FIRST_RETRY = Duration.ofMillis(250);
    private static final Duration SLOWEST_RETRY = Duration.ofSeconds(5);
    /** By then the caller has gone, and the value is only a liability. */
    private static final Duration DEADLINE = Duration.ofMinutes(5);

    private static final int MOST_PENDING = 10_000;

    private final URI url;
    private final Webhook signer;
    private final Consumer<Boolean> outcomes;
    private final ScheduledExecutorService executor =
            Executors.newSingleThreadScheduledExecutor(new DefaultThreadFactory("webhooks", true));
    private final HttpClient client = HttpClient.newBuilder()
            .version(HttpClient.Version.HTTP_1_1)
            .connectTimeout(TIMEOUT)
            .executor(executor)
            .build();
    /** Each call's latest delivery. The next waits for it, because a later value replaces an earlier one. */
    private final Map<String, CompletableFuture<?>> latest = new ConcurrentHashMap<>();

    private final AtomicInteger pending = new AtomicInteger();

    /** {@code outcomes} is told of each value whether it was delivered. */
    public Webhooks(URI url, Webhook signer, Consumer<Boolean> outcomes) {
        this.url = url;
        this.signer = signer;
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
        Instant captured = Instant.now();
        if (pending.incrementAndGet() > MOST_PENDING) {
            report(call, capture, false);
            return;
        }
        CompletableFuture<?> delivery = requireNonNull(latest.compute(
                call.callId(), (id, before) -> (before == null ? CompletableFuture.completedFuture(null) : before)
                        .thenComposeAsync(unused -> deliver(call, capture, captured), executor)
                        .handle((status, failure) -> report(call, capture, failure == null && isAccepted(status)))));
        delivery.thenRun(() -> latest.remove(call.callId(), delivery));
    }

    /** Waits for the deliveries under way, for at most this long. */
    public void flush(Duration limit) {
        CompletableFuture.allOf(latest.values().toArray(CompletableFuture<?>[]::new))
                .completeOnTimeout(null, limit.toMillis(), TimeUnit.MILLISECONDS)
                .join();
        if (pending.get() > 0) {
            LOG.error("{} values were not delivered before shutdown", pending.get());
        }
    }

    private CompletableFuture<Integer> deliver(CallLabel call, Capture capture, Instant captured) {
        String id = "msg_" + UUID.randomUUID();
        String body = JsonNodeFactory.instance
                .objectNode()
                .put("type", "value.captured")
                .put("timestamp", captured.truncatedTo(ChronoUnit.MILLIS).toString())
                .set("data", call.describe(capture))
                .toString();
        RetryPolicy<Integer> retries = RetryPolicy.<Integer>builder()
                .handleResultIf(status -> status == null || !isAccepted(status))
                .abortIf((status, failure) -> Instant.now().isAfter(captured.plus(DEADLINE)))
                .withBackoff(FIRST_RETRY, SLOWEST_RETRY)
                .withJitter(0.2)
                .withMaxRetries(-1)
                .build();
        return Failsafe.with(retries).with(executor).getStageAsync(() -> post(id, body));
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

    private boolean report(CallLabel call, Capture capture, boolean delivered) {
        pending.decrementAndGet();
        outcomes.accept(delivered);
        if (!delivered) {
            LOG.error(
                    "Call {}: its {} could not be delivered",
                    call.callId(),
                    capture.type().label());
        }
        return delivered;
    }

    private static boolean isAccepted(int status) {
        return status / 100 == 2;
    }
}
