package dev.redactor.server.live;

import static java.util.Objects.requireNonNull;

import dev.redactor.core.Frames;
import dev.redactor.core.Side;
import dev.redactor.core.frontier.ReleasedFrame;
import dev.redactor.core.values.Capture;
import dev.redactor.core.values.SecretType;
import dev.redactor.media.relay.Transport;
import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.Timer;
import io.micrometer.core.instrument.binder.jvm.JvmMemoryMetrics;
import io.micrometer.core.instrument.binder.jvm.JvmThreadMetrics;
import io.micrometer.core.instrument.binder.system.ProcessorMetrics;
import io.micrometer.prometheusmetrics.PrometheusConfig;
import io.micrometer.prometheusmetrics.PrometheusMeterRegistry;
import java.time.Duration;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;
import java.util.function.IntConsumer;
import java.util.function.Supplier;

/** Every meter of a node. No label ever holds anything that a caller said. */
public final class Metrics {
    private final PrometheusMeterRegistry registry = new PrometheusMeterRegistry(PrometheusConfig.DEFAULT);
    private final Map<ReleasedFrame.Kind, Counter> audio = new EnumMap<>(ReleasedFrame.Kind.class);
    private final Counter admitted = registry.counter("redactor.calls.offered", "outcome", "admitted");
    private final Counter refused = registry.counter("redactor.calls.offered", "outcome", "refused");
    private final Counter timeouts = registry.counter("redactor.calls.timed.out");
    private final Counter delivered = registry.counter("redactor.webhooks", "outcome", "delivered");
    private final Counter lost = registry.counter("redactor.webhooks", "outcome", "lost");
    private final Counter failures = registry.counter("redactor.recogniser.failures");
    private final Timer hold = histogram("redactor.hold", 160, 200, 300, 450, 700, 1000, 2000);
    private final Timer tick = histogram("redactor.worker.tick", 2, 5, 10, 20, 40, 100);
    private final Timer reading = histogram("redactor.phrase.reading", 50, 100, 200, 400, 1000);
    private final Timer webhookLag = histogram("redactor.webhook.lag", 10, 25, 50, 100, 250, 1000, 5000, 30_000);
    private final Map<Capture, Long> postedMs = new ConcurrentHashMap<>();

    public Metrics() {
        for (ReleasedFrame.Kind kind : ReleasedFrame.Kind.values()) {
            audio.put(
                    kind,
                    registry.counter(
                            "redactor.caller.audio.seconds",
                            "verdict",
                            kind.name().toLowerCase(Locale.ROOT)));
        }
        List.of(new JvmMemoryMetrics(), new JvmThreadMetrics(), new ProcessorMetrics())
                .forEach(meters -> meters.bindTo(registry));
    }

    public String scrape() {
        return registry.scrape();
    }

    public void watchCalls(Supplier<Number> active, BooleanSupplier taken) {
        Gauge.builder("redactor.calls.active", active).register(registry);
        Gauge.builder("redactor.ready", () -> taken.getAsBoolean() ? 1 : 0).register(registry);
    }

    public void watchScreens(Supplier<Number> open) {
        Gauge.builder("redactor.screens.open", open).register(registry);
    }

    void watchHeadroom(Supplier<Number> headroom) {
        Gauge.builder("redactor.headroom", headroom).register(registry);
    }

    void watchWebhooks(Supplier<Number> pending) {
        Gauge.builder("redactor.webhooks.pending", pending).register(registry);
    }

    /** Told of each RTP packet, with how many more its sequence number shows to have been sent. */
    public IntConsumer packetCounter(Side side) {
        String label = side.name().toLowerCase(Locale.ROOT);
        Counter received = registry.counter("redactor.rtp.packets.received", "side", label);
        Counter expected = registry.counter("redactor.rtp.packets.expected", "side", label);
        return sent -> {
            received.increment();
            expected.increment(sent);
        };
    }

    public void timedOut() {
        timeouts.increment();
    }

    public void offered(boolean wasAdmitted) {
        (wasAdmitted ? admitted : refused).increment();
    }

    void released(ReleasedFrame.Kind kind, long heldMs) {
        requireNonNull(audio.get(kind)).increment(Frames.MS / 1000.0);
        if (kind == ReleasedFrame.Kind.SPEECH) {
            hold.record(heldMs, TimeUnit.MILLISECONDS);
        }
    }

    /** Prometheus sees no rise in a counter that first appears at 1. */
    void declareCaptures(List<SecretType> types) {
        types.forEach(type -> List.of("ok", "uncertain").forEach(status -> captures(type, status)));
    }

    void captured(Capture capture) {
        captures(capture.type(), capture.status()).increment();
    }

    void webhookBegan(Capture capture) {
        postedMs.put(capture, Transport.nowMs());
    }

    void webhookEnded(Capture capture, boolean wasDelivered) {
        (wasDelivered ? delivered : lost).increment();
        Long beganMs = postedMs.remove(capture);
        if (wasDelivered && beganMs != null) {
            webhookLag.record(Transport.nowMs() - beganMs, TimeUnit.MILLISECONDS);
        }
    }

    void recogniserFailed() {
        failures.increment();
    }

    void ticked(long nanos) {
        tick.record(nanos, TimeUnit.NANOSECONDS);
    }

    void phraseRead(long ms) {
        reading.record(ms, TimeUnit.MILLISECONDS);
    }

    private Counter captures(SecretType type, String status) {
        return registry.counter("redactor.captures", "type", type.label(), "status", status);
    }

    private Timer histogram(String name, int... boundsMs) {
        Duration[] bounds = Arrays.stream(boundsMs).mapToObj(Duration::ofMillis).toArray(Duration[]::new);
        return Timer.builder(name).serviceLevelObjectives(bounds).register(registry);
    }
}
