package dev.redactor.it.benchmark;

import com.fasterxml.jackson.databind.JsonNode;
import dev.redactor.it.Program;
import dev.redactor.it.Server;
import dev.redactor.server.evaluate.Truth;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.Set;
import java.util.TreeMap;

/** {@code redactor serve} under the load. */
final class LiveNode {
    private static final Set<String> OF_KNOWN_LENGTH =
            Set.of("card_number", "expiry", "cvv", "zip", "routing_number", "ssn");
    /** A node that takes less than this in a second has finished warming up. */
    private static final Duration IDLE_CPU = Duration.ofMillis(80);

    private static final int STEPS_BETWEEN_MEMORY_SAMPLES = 100;

    private record Posted(String callId, String type, String value) {}

    private final Server server;
    private final Map<Posted, Long> firstPostedNanos = new HashMap<>();
    private double peakMb;
    private int steps;

    private LiveNode(Server server) {
        this.server = server;
    }

    /** With the default settings, except that only the measured load can refuse a call. */
    static Server start(Path folder) throws IOException {
        return Server.start(folder, "REDACTOR_MODELS_PHRASE=download", "REDACTOR_NODE_MAX_CALLS=100000");
    }

    static void awaitIdle(Server server) throws InterruptedException {
        Instant limit = Instant.now().plus(Program.PATIENCE);
        Duration before;
        do {
            before = Load.cpuTime(server.process.toHandle());
            Thread.sleep(1000);
        } while (Load.cpuTime(server.process.toHandle()).minus(before).compareTo(IDLE_CPU) > 0
                && Instant.now().isBefore(limit));
    }

    static void measure(List<LabelledCall> calls, Path folder, Table table) throws Exception {
        try (Server server = start(folder)) {
            awaitIdle(server);
            double idleMb = server.residentMb();
            LiveNode node = new LiveNode(server);
            Load load = new Load(calls);
            load.run("Redactor", server.process.toHandle(), server.control, node::watch, table);
            table.add(
                    "Redactor: resident memory",
                    "%.0f MB idle, and %.1f MB more per call",
                    idleMb,
                    (node.peakMb - idleMb) / calls.size());
            node.addWebhookTimes(load.calls, table);
            load.calls.forEach(call -> call.spoken
                    .leaked()
                    .forEach(type -> System.err.printf(
                            "Leaked: %s in %s%n", type, call.recording.file().getFileName())));
            // An overloaded node saves time by masking, so its cost means little without these.
            table.add(
                    "Redactor: values leaked; audio masked for want of a verdict",
                    "%d of %d; %.1f s",
                    load.calls.stream()
                            .mapToInt(call -> call.spoken.leaked().size())
                            .sum(),
                    calls.stream()
                            .mapToInt(call -> call.truth().secrets().size())
                            .sum(),
                    server.metric("redactor_caller_audio_seconds_total{verdict=\"fail_closed\"}"));
        }
    }

    private void watch() {
        for (JsonNode event; (event = server.payments.events().poll()) != null; ) {
            JsonNode data = event.path("data");
            firstPostedNanos.putIfAbsent(
                    new Posted(
                            data.path("call_id").asText(),
                            data.path("type").asText(),
                            data.path("value").asText()),
                    System.nanoTime());
        }
        if (steps++ % STEPS_BETWEEN_MEMORY_SAMPLES == 0) {
            try {
                peakMb = Math.max(peakMb, server.residentMb());
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }
    }

    /** Of spoken values that were posted with the right digits. One that is said twice counts the first time. */
    private void addWebhookTimes(List<PlayedCall> calls, Table table) {
        Timings waits = new Timings();
        Map<String, Timings> byType = new TreeMap<>();
        int spoken = 0;
        for (PlayedCall call : calls) {
            List<Truth.Value> values = call.recording.truth().secrets();
            for (int i = 0; i < values.size(); i++) {
                Truth.Value value = values.get(i);
                if (OF_KNOWN_LENGTH.contains(value.type()) && !"keypad".equals(value.via())) {
                    spoken++;
                    Long posted = firstPostedNanos.get(new Posted(call.id, value.type(), value.value()));
                    if (posted != null) {
                        waitNanos(call, i, posted).ifPresent(wait -> {
                            waits.add(wait);
                            byType.computeIfAbsent(value.type(), type -> new Timings())
                                    .add(wait);
                        });
                    }
                }
            }
        }
        byType.forEach((type, each) -> System.err.printf(
                "Last word to webhook, %d of type %s: median %.0f ms, p95 %.0f ms%n",
                each.count(), type, each.percentileMs(50), each.percentileMs(95)));
        table.add(
                "Redactor: last word to webhook, median / p95",
                "%.0f / %.0f ms, over the %d of %d spoken values of known length that arrived exact",
                waits.percentileMs(50),
                waits.percentileMs(95),
                waits.count(),
                spoken);
    }

    private static OptionalLong waitNanos(PlayedCall call, int secret, long postedNanos) {
        return call.recording.truth().words().stream()
                .filter(word -> word.isSecret() && word.secret() == secret)
                .mapToLong(word -> postedNanos - call.sentNanos(word))
                .filter(wait -> wait >= 0)
                .min();
    }
}
