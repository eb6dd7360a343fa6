package dev.redactor.it;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.redactor.core.Frames;
import dev.redactor.media.dtmf.Keypad;
import dev.redactor.media.g711.G711;
import dev.redactor.media.rtp.RtpPacket;
import dev.redactor.server.demo.Phone;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;

/** A customer's phone and an agent's, and the things that tests do with them in real time. */
public record Line(Phone customer, Phone agent) implements AutoCloseable {
    public static final String CARD = "4111111111111111";

    public static Line of(G711 codec) throws IOException {
        return new Line(new Phone(codec), new Phone(codec));
    }

    public static Line through(Server server, String callId, G711 codec) throws IOException {
        Line line = of(codec);
        server.control.connect(callId, line.customer, line.agent);
        return line;
    }

    /** Sends each key as RFC 4733 events, two packets down and three ends, and returns what the agent got. */
    public List<RtpPacket> press(String keys) throws IOException, InterruptedException {
        List<RtpPacket> heard = new ArrayList<>();
        int sequence = 0;
        for (int key = 0; key < keys.length(); key++) {
            for (int packet = 0; packet < 5; packet++) {
                byte code = (byte) Keypad.EVENT_KEYS.indexOf(keys.charAt(key));
                byte[] event = {code, (byte) (packet < 2 ? 10 : 0x8A), (byte) Math.min(packet + 1, 3), 0};
                customer.send(new RtpPacket(101, packet == 0, sequence++, key * 1600, 1, event));
                Thread.sleep(Frames.MS);
            }
            heard.addAll(agent.receive());
        }
        return heard;
    }

    /** Both sound a keypad tone. The agent's must come through, and the customer's must not. */
    public void assertOnlyTheCustomerIsMasked() throws IOException, InterruptedException {
        customer.receive();
        agent.receive();
        List<ByteBuffer> tones = new ArrayList<>();
        List<RtpPacket> toAgent = new ArrayList<>();
        for (int frame = 0; frame < Frames.ofMs(600); frame++) {
            short[] tone = keyTone(frame);
            tones.add(ByteBuffer.wrap(G711.PCMU.encode(tone)));
            customer.say(tone);
            agent.say(tone);
            Thread.sleep(Frames.MS);
        }
        await().atMost(Program.PATIENCE)
                .until(() -> toAgent.addAll(agent.receive()) && toAgent.size() > Frames.ofMs(800));
        assertThat(payloads(customer.receive())).containsSubsequence(tones);
        assertThat(payloads(toAgent)).doesNotContainAnyElementsOf(tones);
    }

    @Override
    public void close() throws IOException {
        customer.close();
        agent.close();
    }

    private static List<ByteBuffer> payloads(List<RtpPacket> packets) {
        return packets.stream().map(packet -> ByteBuffer.wrap(packet.payload())).toList();
    }

    /** One frame of the tone of the key 5. */
    public static short[] keyTone(int frame) {
        short[] samples = new short[Frames.SAMPLES];
        for (int i = 0; i < samples.length; i++) {
            double turns = 2 * Math.PI * (frame * Frames.SAMPLES + i) / Frames.RATE;
            samples[i] = (short) (5000 * (Math.sin(770 * turns) + Math.sin(1336 * turns)));
        }
        return samples;
    }
}
