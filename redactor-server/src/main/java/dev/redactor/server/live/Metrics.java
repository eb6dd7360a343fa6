package dev.redactor.server.live;

import static java.util.Objects.requireNonNull;

import dev.redactor.core.Frames;
import dev.redactor.core.frontier.ReleasedFrame;
import dev.redactor.core.values.Capture;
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
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;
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

    void watchHeadroom(Supplier<Number> headroom) {
        Gauge.builder("redactor.headroom", headroom).register(registry);
    }

    void watchWebhooks(Supplier<Number> pending) {
        Gauge.builder("redactor.webhooks.pending", pending).register(registry);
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

    void captured(Capture capture) {
        registry.counter("redactor.captures", "type", capture.type().label(), "status", capture.status())
                .increment();
    }

    void webhookEnded(boolean wasDelivered) {
        (wasDelivered ? delivered : lost).increment();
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

    private Timer histogram(String name, int... boundsMs) {
        Duration[] bounds = Arrays.stream(boundsMs).mapToObj(Duration::ofMillis).toArray(Duration[]::new);
        return Timer.builder(name).serviceLevelObjectives(bounds).register(registry);
    }
}
