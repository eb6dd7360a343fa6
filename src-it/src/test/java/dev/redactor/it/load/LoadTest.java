package dev.redactor.it.load;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.redactor.core.Frames;
import dev.redactor.it.Program;
import dev.redactor.it.Server;
import dev.redactor.it.SpokenCall;
import dev.redactor.media.g711.G711;
import dev.redactor.server.demo.Phone;
import dev.redactor.server.evaluate.Truth;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.io.TempDir;

/** Plays labelled calls through a node that admits them all, and prints what leaked. See docs/reliability.md. */
@EnabledIfSystemProperty(named = "calls", matches = ".+")
class LoadTest {
    private static final int COUNT = Integer.getInteger("count", 40);
    private static final int AT_ONCE = Integer.getInteger("together", COUNT);
    /** The calls start over this long, so that they do not all speak at once. */
    private static final int SPREAD = Frames.ofMs(8000);

    @Test
    void atMostATenthOfTheValuesLeakAndTheNodeRecovers(@TempDir Path folder) throws Exception {
        List<Path> recordings = cuedRecordings();
        try (Server server =
                Server.start(folder, "REDACTOR_MODELS_PHRASE=download", "REDACTOR_NODE_MAX_CALLS=100000")) {
            List<SpokenCall> calls = new ArrayList<>();
            List<Boolean> refusals = new ArrayList<>();
            for (int first = 0; first < COUNT; first += AT_ONCE) {
                for (int i = first; i < Math.min(COUNT, first + AT_ONCE); i++) {
                    calls.add(SpokenCall.of(server, "call" + i, recordings.get(i % recordings.size())));
                    calls.get(i).impairment = new SpokenCall.Impairment(
                            Integer.getInteger("loss", 0) / 100.0, Integer.getInteger("jitter", 0));
                }
                refusals.addAll(playWhileOffering(server, calls.subList(first, calls.size())));
                for (int i = first; i < calls.size(); i++) {
                    server.ask("delete", "call" + i);
                }
                await().atMost(Program.PATIENCE).until(() -> server.metric("redactor_headroom") > 0.8);
            }
            int values =
                    calls.stream().mapToInt(call -> call.truth.secrets().size()).sum();
            List<String> leaked = IntStream.range(0, COUNT)
                    .boxed()
                    .flatMap(i -> calls.get(i).leaked().stream().map(type -> type + " in call " + i))
                    .toList();
            System.out.printf(
                    "MEASURED %d calls: %d of %d values leaked %s; %d ordinary words heard; %.0f s masked for want of a verdict; %d of %d further offers refused%n",
                    COUNT,
                    leaked.size(),
                    values,
                    leaked,
                    calls.stream()
                            .flatMap(call -> call.wordsHeard().stream())
                            .filter(word -> !word.isSecret())
                            .count(),
                    server.metric("redactor_caller_audio_seconds_total{verdict=\"fail_closed\"}"),
                    Collections.frequency(refusals, true),
                    refusals.size());
            assertThat(leaked).hasSizeLessThanOrEqualTo(values / 10);

            SpokenCall after = SpokenCall.demo(server, "after", G711.PCMU);
            SpokenCall.play(List.of(after), 0);
            assertThat(after.wordsHeard()).extracting(Truth.Said::text).contains("pay", "thanks");
            assertThat(after.leaked()).isEmpty();
        }
    }

    /** Offers one more call each second, and returns whether each was refused. */
    private static List<Boolean> playWhileOffering(Server server, List<SpokenCall> calls) throws Exception {
        Future<?> playing = Executors.newSingleThreadExecutor().submit(() -> {
            SpokenCall.play(calls, SPREAD / AT_ONCE);
            return null;
        });
        List<Boolean> refusals = new ArrayList<>();
        try (Phone phone = new Phone(G711.PCMU)) {
            while (!playing.isDone()) {
                String callId = "further" + refusals.size();
                refusals.add(server.offer(callId, phone.sdp()).get("result").equals("load limit"));
                server.ask("delete", callId);
                Thread.sleep(1000);
            }
        }
        playing.get();
        return refusals;
    }

    private static List<Path> cuedRecordings() throws IOException {
        try (Stream<Path> files = Files.list(Program.HOME.resolve(System.getProperty("calls")))) {
            return files.filter(file ->
                            file.toString().endsWith(".wav") && !file.toString().matches(".*no.cue.*"))
                    .sorted()
                    .toList();
        }
    }
}
