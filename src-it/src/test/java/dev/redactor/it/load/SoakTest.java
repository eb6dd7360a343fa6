package dev.redactor.it.load;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.redactor.core.Frames;
import dev.redactor.it.Line;
import dev.redactor.it.Program;
import dev.redactor.it.Server;
import dev.redactor.it.SpokenCall;
import dev.redactor.media.files.Recording;
import dev.redactor.media.g711.G711;
import dev.redactor.media.rtp.RtpPacket;
import dev.redactor.server.demo.DemoCall;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.io.TempDir;

/** Many short calls, some with a piece of the bundled call's speech, or a keyed card. See docs/reliability.md. */
@EnabledIfSystemProperty(named = "soak", matches = "\\d+")
class SoakTest {
    private static final int AT_ONCE = 50;
    private static final int SPEAKING_ONE_IN = 5;
    private static final int FRAMES_A_CALL = Frames.ofMs(400);
    /** The heap is resident from the start, so any growth is native. SIGQUIT counts it, with no garbage left in. */
    private static final String JVM =
            "JAVA_OPTS=-Xms768m -Xmx768m -XX:+AlwaysPreTouch -XX:+PrintClassHistogram -XX:MarkSweepDeadRatio=0";

    private record Usage(long liveHeapMb, long residentMb, long threads, long descriptors) {}

    private final List<Recording.Frame> speech = new ArrayList<>();
    private int placed;

    @Test
    void heapNativeMemoryThreadsAndPortsStayFlat(@TempDir Path folder) throws Exception {
        speech.addAll(SpokenCall.framesOf(DemoCall.recording()));
        try (Server server =
                Server.start(folder, JVM, "REDACTOR_MODELS_PHRASE=download", "REDACTOR_NODE_MAX_CALLS=100000")) {
            List<Usage> usages = new ArrayList<>();
            for (int fifth = 1; fifth <= 5; fifth++) {
                while (placed < Integer.getInteger("soak") * fifth / 5) {
                    placeSomeCalls(server);
                }
                usages.add(usageWhenIdle(server, fifth));
                System.out.printf(
                        "MEASURED after %d calls and %d webhooks: %s%n",
                        placed, server.payments.events().size(), usages.get(fifth - 1));
            }
            Usage warm = usages.get(1);
            Usage last = usages.get(4);
            assertThat(last.liveHeapMb).isLessThan(warm.liveHeapMb + 10);
            assertThat(last.residentMb).isLessThan(warm.residentMb + 50);
            assertThat(last.threads).isLessThan(warm.threads + 3);
            assertThat(last.descriptors).isLessThan(warm.descriptors + 4);
        }
    }

    private void placeSomeCalls(Server server) throws Exception {
        List<Line> lines = new ArrayList<>();
        for (int i = 0; i < AT_ONCE; i++) {
            Line line = Line.of(G711.PCMU);
            String callId = "call" + (placed + i);
            while (server.offer(callId, line.customer().sdp()).get("result").equals("load limit")) {
                Thread.sleep(100);
            }
            server.control.connect(callId, line.customer(), line.agent());
            lines.add(line);
        }
        for (int frame = 0; frame < FRAMES_A_CALL; frame++) {
            for (int i = 0; i < AT_ONCE; i += SPEAKING_ONE_IN) {
                Recording.Frame audio = speech.get(((placed + i) * FRAMES_A_CALL + frame) % speech.size());
                lines.get(i).customer().say(audio.caller());
                lines.get(i).agent().say(audio.agent());
            }
            if (frame < Line.CARD.length()) {
                byte[] key = {(byte) (Line.CARD.charAt(frame) - '0'), (byte) 0x8A, 0, 80};
                lines.get(1).customer().send(new RtpPacket(101, true, frame, frame * Frames.SAMPLES, 1, key));
            }
            Thread.sleep(Frames.MS);
        }
        for (Line line : lines) {
            server.ask("delete", "call" + placed++);
            line.close();
        }
    }

    private static List<Long> liveHeapBytes(Server server) throws IOException {
        return server.output()
                .lines()
                .filter(line -> line.startsWith("Total "))
                .map(line -> Long.valueOf(line.substring(line.lastIndexOf(' ') + 1)))
                .toList();
    }

    private Usage usageWhenIdle(Server server, int histograms) throws Exception {
        await().atMost(Program.PATIENCE)
                .until(() ->
                        server.ask("query", "call" + (placed - 1)).get("result").equals("error"));
        server.signal("QUIT");
        await().atMost(Program.PATIENCE).until(() -> liveHeapBytes(server).size() == histograms);
        Path process = Path.of("/proc/" + server.process.pid());
        return new Usage(
                liveHeapBytes(server).get(histograms - 1) >> 20,
                (long) server.residentMb(),
                process.resolve("task").toFile().list().length,
                process.resolve("fd").toFile().list().length);
    }
}
