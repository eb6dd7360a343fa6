package dev.redactor.server.demo;

import com.fasterxml.jackson.databind.JsonNode;
import dev.redactor.core.Frames;
import dev.redactor.media.files.Recording;
import dev.redactor.media.g711.G711;
import dev.redactor.media.rtp.RtpPacket;
import dev.redactor.server.live.Node;
import java.io.IOException;
import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/** Places the bundled call through a running node, over RTP and in real time. */
public final class Demo {
    private static final String CALL_ID = "demo";
    /** Lets delayed audio and the last webhook arrive. */
    private static final int TAIL = Frames.ofMs(1000);

    private Demo() {}

    /** Returns what the agent heard. */
    public static List<short[]> call(Node node, PaymentSystem payments, PrintWriter out) throws IOException {
        Conversation conversation = new Conversation(DemoCall.script(), out);
        List<short[]> heard = new ArrayList<>();
        try (ControlClient control = new ControlClient(node.controlAddress());
                Phone caller = new Phone(G711.PCMU);
                Phone agent = new Phone(G711.PCMU);
                Recording recording = DemoCall.recording()) {
            control.connect(CALL_ID, caller, agent);
            long began = System.nanoTime();
            for (int frame = 0, tail = 0; tail < TAIL; frame++) {
                Recording.Frame audio = recording.next();
                if (audio == null) {
                    tail++;
                } else {
                    conversation.callerSent(audio.caller(), frame);
                    caller.say(audio.caller());
                    agent.say(audio.agent());
                }
                for (RtpPacket packet : agent.receive()) {
                    heard.add(G711.PCMU.decode(packet.payload()));
                    conversation.agentReceived(heard.get(heard.size() - 1));
                }
                if (!conversation.printUpTo(frame)) {
                    printWebhook(payments.events().poll(), out);
                }
                LockSupport.parkNanos(
                        began + TimeUnit.MILLISECONDS.toNanos((frame + 1L) * Frames.MS) - System.nanoTime());
            }
            control.ask(Map.of("command", "delete", "call-id", CALL_ID));
        }
        return heard;
    }

    private static void printWebhook(@Nullable JsonNode event, PrintWriter out) {
        if (event != null) {
            JsonNode data = event.path("data");
            out.printf(
                    "%-8s %s = %s (%s, signature verified)%n",
                    "webhook",
                    data.path("type").asText(),
                    data.path("value").asText(),
                    data.path("status").asText());
        }
    }
}
