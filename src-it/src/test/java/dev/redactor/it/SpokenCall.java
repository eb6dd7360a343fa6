package dev.redactor.it;

import dev.redactor.core.Frames;
import dev.redactor.core.Side;
import dev.redactor.media.files.Recording;
import dev.redactor.media.g711.G711;
import dev.redactor.media.relay.Transport;
import dev.redactor.media.rtp.RtpPacket;
import dev.redactor.server.demo.DemoCall;
import dev.redactor.server.demo.Phone;
import dev.redactor.server.evaluate.Truth;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.PriorityQueue;
import java.util.Queue;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Collectors;

/** A labelled recording played through a node. A frame counts as heard when its bytes reach the agent's phone. */
public final class SpokenCall {
    /** More of a secret word than this is a leak. */
    private static final int LEAK_FRAMES = Frames.ofMs(60);
    /** Lets held audio and the last value come out. */
    public static final int TAIL_FRAMES = Frames.ofMs(2500);

    /** A network that loses this share of the packets, and delays each by up to this much, which reorders them. */
    public record Impairment(double loss, int jitterMs) {}

    private record InFlight(long dueMs, Phone sender, RtpPacket packet) {}

    public final List<RtpPacket> toAgent = new ArrayList<>();
    public final List<RtpPacket> toCustomer = new ArrayList<>();
    public final List<Recording.Frame> frames;
    public final Truth truth;
    public Impairment impairment = new Impairment(0, 0);
    public final Line line;
    private final G711 codec;

    public SpokenCall(Line line, G711 codec, List<Recording.Frame> frames, Truth truth) {
        this.line = line;
        this.codec = codec;
        this.frames = new ArrayList<>(frames);
        this.truth = truth;
    }

    /** Reads all of the recording, and closes it. */
    public static List<Recording.Frame> framesOf(Recording recording) throws IOException {
        List<Recording.Frame> frames = new ArrayList<>();
        try (recording) {
            for (Recording.Frame frame = recording.next(); frame != null; frame = recording.next()) {
                frames.add(frame);
            }
        }
        return frames;
    }

    public static SpokenCall demo(Server server, String callId, G711 codec) throws IOException {
        return new SpokenCall(
                Line.through(server, callId, codec), codec, framesOf(DemoCall.recording()), DemoCall.script());
    }

    public static SpokenCall of(Server server, String callId, Path wav) throws IOException {
        Path labels = Path.of(wav.toString().replaceFirst("wav$", "json"));
        Truth truth = Truth.read(Files.newInputStream(labels), labels.toString());
        return new SpokenCall(Line.through(server, callId, G711.PCMU), G711.PCMU, framesOf(Recording.open(wav)), truth);
    }

    /** Leaves out the rest of the audio, after which {@link #truth} no longer lines up with it. */
    public SpokenCall between(int fromMs, int toMs) {
        frames.subList(Frames.ofMs(toMs), frames.size()).clear();
        frames.subList(0, Frames.ofMs(fromMs)).clear();
        return this;
    }

    /** Plays the calls together in real time, each starting {@code stagger} frames after the one before. */
    public static void play(List<SpokenCall> calls, int stagger) throws IOException {
        Random random = new Random(1);
        Queue<InFlight> inFlight = new PriorityQueue<>(Comparator.comparingLong(InFlight::dueMs));
        int longest = calls.stream().mapToInt(call -> call.frames.size()).max().orElseThrow();
        long beganMs = Transport.nowMs();
        for (int frame = 0; frame < longest + stagger * calls.size() + TAIL_FRAMES; frame++) {
            long nowMs = beganMs + (long) frame * Frames.MS;
            for (int i = 0; i < calls.size(); i++) {
                SpokenCall call = calls.get(i);
                call.packets(frame - i * stagger).forEach((phone, packet) -> {
                    if (random.nextDouble() >= call.impairment.loss()) {
                        inFlight.add(
                                new InFlight(nowMs + random.nextInt(call.impairment.jitterMs() + 1), phone, packet));
                    }
                });
                call.toAgent.addAll(call.line.agent().receive());
                call.toCustomer.addAll(call.line.customer().receive());
            }
            while (!inFlight.isEmpty() && inFlight.element().dueMs() < nowMs + Frames.MS) {
                InFlight next = inFlight.remove();
                sleepUntil(next.dueMs());
                next.sender().send(next.packet());
            }
            sleepUntil(nowMs + Frames.MS);
        }
        for (SpokenCall call : calls) {
            call.line.close();
        }
    }

    /** The types of the values of which the agent heard part of any word. */
    public Set<String> leaked() {
        BitSet heard = heard();
        return truth.words().stream()
                .filter(word -> word.isSecret() && framesIn(heard, word) > LEAK_FRAMES)
                .map(word -> truth.secrets().get(word.secret()).type())
                .collect(Collectors.toSet());
    }

    /** The caller's words of which the agent heard more than half. */
    public List<Truth.Said> wordsHeard() {
        BitSet heard = heard();
        return truth.words().stream()
                .filter(word ->
                        word.side() == Side.CALLER && 2 * framesIn(heard, word) > word.endFrame() - word.firstFrame())
                .toList();
    }

    private Map<Phone, RtpPacket> packets(int frame) {
        Map<Phone, RtpPacket> packets = new LinkedHashMap<>();
        if (frame >= 0 && frame < frames.size()) {
            packets.put(line.customer(), packet(frame, frames.get(frame).caller()));
            packets.put(line.agent(), packet(frame, frames.get(frame).agent()));
        }
        return packets;
    }

    private RtpPacket packet(int frame, short[] samples) {
        return new RtpPacket(codec.payloadType(), frame == 0, frame, frame * Frames.SAMPLES, 1, codec.encode(samples));
    }

    private BitSet heard() {
        Set<ByteBuffer> received = toAgent.stream()
                .map(packet -> ByteBuffer.wrap(packet.payload()))
                .collect(Collectors.toSet());
        received.remove(ByteBuffer.wrap(codec.encode(new short[Frames.SAMPLES])));
        BitSet heard = new BitSet();
        for (int frame = 0; frame < frames.size(); frame++) {
            heard.set(
                    frame,
                    received.contains(
                            ByteBuffer.wrap(codec.encode(frames.get(frame).caller()))));
        }
        return heard;
    }

    private static int framesIn(BitSet heard, Truth.Said word) {
        return heard.get(word.firstFrame(), word.endFrame()).cardinality();
    }

    private static void sleepUntil(long dueMs) {
        LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(dueMs - Transport.nowMs()));
    }
}
