package dev.redactor.server.demo;

import com.fasterxml.jackson.databind.JsonNode;
import dev.redactor.core.Frames;
import dev.redactor.core.Side;
import dev.redactor.core.dialogue.Transaction;
import dev.redactor.media.files.Recording;
import dev.redactor.media.g711.G711;
import dev.redactor.media.rtp.RtpPacket;
import dev.redactor.server.live.LiveCall;
import dev.redactor.server.live.Node;
import dev.redactor.server.screen.EventLog;
import dev.redactor.server.screen.ScreenEvent;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;

/** Places a recorded call through a running node, over RTP and in real time. */
public final class Demo {
    private static final String CALL_ID = "demo";
    /** Lets delayed audio and the last webhook arrive. */
    private static final int TAIL = Frames.ofMs(2000);

    public final DemoPage page;
    private final Tape tape;
    private final Commentary commentary;
    private final PrintWriter out;
    private final boolean showsValues;
    /** The types that are still needed before the stand-in payment system approves. */
    private final Set<String> owed = new HashSet<>();

    private long lastEventId;

    private Demo(Tape tape, String title, Commentary commentary, PrintWriter out, boolean showsValues) {
        this.tape = tape;
        this.commentary = commentary;
        this.out = out;
        this.showsValues = showsValues;
        page = new DemoPage(tape, title);
    }

    public static Demo bundled(PrintWriter out) throws IOException {
        Demo demo = new Demo(
                DemoCall.tape(),
                "A synthetic caller pays with a test card",
                new Conversation(DemoCall.script(), out),
                out,
                true);
        DemoCall.script().secrets().forEach(secret -> demo.owed.add(secret.type()));
        return demo;
    }

    public static Demo of(Path file, Side firstChannel, boolean showsValues, PrintWriter out) throws IOException {
        Tape tape = Tape.of(Recording.open(file, firstChannel), file.toString());
        return new Demo(tape, file.getFileName().toString(), Commentary.ofScreen(out), out, showsValues);
    }

    public void call(Node node, PaymentSystem payments) throws IOException {
        try (ControlClient control = new ControlClient(node.controlAddress());
                Phone caller = new Phone(G711.PCMU);
                Phone agent = new Phone(G711.PCMU)) {
            control.connect(CALL_ID, caller, agent);
            LiveCall call = node.find(CALL_ID).orElseThrow();
            call.screen.audience.join();
            long began = System.nanoTime();
            for (int frame = 0; frame < tape.frames() + TAIL; frame++) {
                if (frame < tape.frames()) {
                    commentary.callerSent(tape.caller().get(frame), frame);
                    caller.say(tape.caller().get(frame));
                    agent.say(tape.agent().get(frame));
                } else if (frame == tape.frames()) {
                    control.ask(Map.of("command", "delete", "call-id", CALL_ID));
                }
                listen(agent.receive());
                watch(call);
                if (!commentary.printUpTo(frame) && !payments.events().isEmpty()) {
                    take(payments.events().remove().path("data"), call);
                }
                LockSupport.parkNanos(
                        began + TimeUnit.MILLISECONDS.toNanos((frame + 1L) * Frames.MS) - System.nanoTime());
            }
        }
        page.finish();
    }

    private void listen(List<RtpPacket> packets) {
        for (RtpPacket packet : packets) {
            // A key that goes on to a phone menu is no audio.
            if (packet.payloadType() == G711.PCMU.payloadType()) {
                short[] samples = G711.PCMU.decode(packet.payload());
                page.agentReceived(samples);
                commentary.agentReceived(samples);
            }
        }
    }

    private void watch(LiveCall call) {
        for (EventLog.Entry entry : call.screen.events.after(lastEventId)) {
            lastEventId = entry.id();
            // The page plays on after the call, so it is not told of the end.
            if (!(entry.event() instanceof ScreenEvent.Ended)) {
                page.shown(entry.event());
                commentary.shown(entry.event());
            }
        }
    }

    private void take(JsonNode data, LiveCall call) {
        String type = data.path("type").asText();
        String value = data.path("value").asText();
        String status = data.path("status").asText();
        Commentary.print(
                out,
                "webhook",
                type + " = " + (showsValues ? value : value.length() + " digits") + " (" + status
                        + ", signature verified)");
        if (status.equals("ok") && owed.remove(type) && owed.isEmpty()) {
            call.report(Transaction.APPROVED);
        }
    }
}
