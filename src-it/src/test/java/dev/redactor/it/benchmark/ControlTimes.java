package dev.redactor.it.benchmark;

import dev.redactor.it.Line;
import dev.redactor.it.Server;
import java.nio.file.Path;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Round trips of the control protocol, on an empty node and beside many calls on hold. */
final class ControlTimes {
    private static final int TIMED_CALLS = 500;
    private static final int OTHER_CALLS = 1000;
    /** A deleted call keeps its ports for two seconds, so the node would fill with them at full speed. */
    private static final int PAUSE_MS = 10;

    private final Timings offers = new Timings();
    private final Timings answers = new Timings();
    private final Timings deletes = new Timings();
    private final Server server;
    private final Line line;

    private ControlTimes(Server server, Line line) {
        this.server = server;
        this.line = line;
    }

    static void measure(Path folder, Table table) throws Exception {
        try (Server server = LiveNode.start(folder);
                Line line = Line.of(PlayedCall.CODEC)) {
            LiveNode.awaitIdle(server);
            new ControlTimes(server, line).addTo(table, "alone");
            ControlTimes others = new ControlTimes(server, line);
            for (int i = 0; i < OTHER_CALLS; i++) {
                others.setUp("other" + i, "a=inactive\r\n");
            }
            new ControlTimes(server, line).addTo(table, "beside " + others.answers.count() + " calls on hold");
        }
    }

    private void addTo(Table table, String setting) throws Exception {
        for (int i = 0; i < TIMED_CALLS; i++) {
            String callId = setting + i;
            if (setUp(callId, "")) {
                time(deletes, () -> server.ask("delete", callId));
            }
            Thread.sleep(PAUSE_MS);
        }
        table.add(
                "Control, " + setting + ": offer, answer, delete; median / p99",
                "%s ms; %d of %d offers refused",
                Stream.of(offers, answers, deletes)
                        .map(each ->
                                String.format(Locale.ROOT, "%.2f / %.1f", each.percentileMs(50), each.percentileMs(99)))
                        .collect(Collectors.joining(", ")),
                TIMED_CALLS - offers.count(),
                TIMED_CALLS);
    }

    private boolean setUp(String callId, String direction) throws Exception {
        String offer = line.customer().sdp();
        Map<String, ?> answer = Map.of(
                "command",
                "answer",
                "call-id",
                callId,
                "from-tag",
                "a",
                "to-tag",
                "b",
                "sdp",
                line.agent().sdp() + direction);
        return time(offers, () -> server.offer(callId, offer)) && time(answers, () -> server.control.ask(answer));
    }

    /** A refusal is not timed. */
    private static boolean time(Timings timings, Callable<Map<String, Object>> command) throws Exception {
        long began = System.nanoTime();
        boolean accepted = command.call().get("result").equals("ok");
        if (accepted) {
            timings.add(System.nanoTime() - began);
        }
        return accepted;
    }
}
