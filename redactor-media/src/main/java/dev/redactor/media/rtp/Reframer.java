package dev.redactor.media.rtp;

import dev.redactor.core.Frames;
import dev.redactor.media.g711.G711;
import java.util.Arrays;
import java.util.BitSet;
import java.util.function.ObjLongConsumer;

/**
 * Turns packets of any length, in any order, into an unbroken run of 20 ms frames. It adds no delay while packets come
 * in order, and fills in silence when they stop, so that the call's clock keeps running.
 */
public final class Reframer {
    /** How long a missing packet is waited for. */
    private static final int PATIENCE_MS = 60;
    /** A timestamp further ahead than this is a new stream. A power of two, so that timestamps may wrap. */
    private static final int WINDOW = 8192;
    /** A sender may run this far ahead of real time; beyond it, its audio is dropped. */
    private static final int BURST_MS = 1000;
    /** Each frame is charged a little under its length, which allows for a sender's fast clock. */
    private static final int FRAME_CHARGE_MS = Frames.MS - 1;
    /** A packet up to this many behind the newest is a duplicate or a straggler, never a new stream. */
    private static final int MOST_MISORDER = 32;

    private final ObjLongConsumer<short[]> frames;
    private final short[] ring = new short[WINDOW];
    private final BitSet present = new BitSet(WINDOW);
    private boolean synced;
    private int ssrc;
    private int next;
    private int lastSequence = -2;
    private int straySequence = -2;
    private long dueMs = Long.MIN_VALUE;
    private long chargedUntilMs = Long.MIN_VALUE;

    /** {@code frames} gets each frame with the time. */
    public Reframer(ObjLongConsumer<short[]> frames) {
        this.frames = frames;
    }

    /** Says whether the packet is audio that we can decode. */
    public boolean accept(RtpPacket packet, long nowMs) {
        G711 codec = G711.ofPayloadType(packet.payloadType());
        if (codec == null) {
            // Its sequence number must not be taken for a loss.
            lastSequence = packet.stepsAfter(lastSequence) == 1 ? packet.sequence() : lastSequence;
        } else if (chargedUntilMs <= nowMs + BURST_MS && place(packet)) {
            store(packet, codec.decode(packet.payload()), nowMs);
        }
        return codec != null;
    }

    /** Gives up on overdue frames. */
    public void tick(long nowMs) {
        dueMs = dueMs == Long.MIN_VALUE ? nowMs + PATIENCE_MS : Math.max(dueMs, nowMs - BURST_MS);
        while (dueMs <= nowMs || isComplete()) {
            emit(nowMs);
            dueMs += Frames.MS;
        }
    }

    /** Whether the packet has a place in the stream; it starts a new one if need be. */
    private boolean place(RtpPacket packet) {
        int end = packet.timestamp() - next + packet.payload().length;
        int steps = packet.stepsAfter(lastSequence);
        boolean sameSource = synced && packet.ssrc() == ssrc;
        boolean fits = sameSource && end > 0 && end <= WINDOW;
        boolean straggles = steps <= 0 && steps > -MOST_MISORDER;
        // With no packet lost, a gap in the timestamps is the sender's silence, which the clock has filled already.
        boolean resumes = fits && steps == 1 && packet.timestamp() - next > 0 && present.isEmpty();
        boolean restarts =
                !sameSource || (!fits && !straggles && (packet.stepsAfter(straySequence) == 1 || packet.marker()));
        if (packet.payload().length > WINDOW || !(fits || restarts)) {
            straySequence = packet.sequence();
            return false;
        }
        if (resumes || restarts) {
            synced = true;
            ssrc = packet.ssrc();
            next = packet.timestamp();
            present.clear();
            Arrays.fill(ring, (short) 0);
        }
        lastSequence = straggles && !restarts ? lastSequence : packet.sequence();
        straySequence = -2;
        return true;
    }

    private void store(RtpPacket packet, short[] payload, long nowMs) {
        int ahead = packet.timestamp() - next;
        long nextDueMs = nowMs + Math.max(Frames.MS, payload.length * 1000L / Frames.RATE) + PATIENCE_MS;
        if (ahead == 0 && payload.length == Frames.SAMPLES && present.isEmpty()) {
            next += payload.length; // The usual packet is a frame as it stands, and spares the ring's cache misses.
            deliver(payload, nowMs);
            dueMs = nextDueMs;
            return;
        }
        for (int i = Math.max(0, -ahead); i < payload.length; ) {
            int slot = (packet.timestamp() + i) & (WINDOW - 1);
            int run = Math.min(payload.length - i, WINDOW - slot);
            System.arraycopy(payload, i, ring, slot, run);
            present.set(slot, slot + run);
            i += run;
        }
        while (isComplete()) {
            emit(nowMs);
            dueMs = nextDueMs;
        }
    }

    private boolean isComplete() {
        int first = next & (WINDOW - 1);
        int run = present.nextClearBit(first) - first;
        return run + (first + run == WINDOW ? present.nextClearBit(0) : 0) >= Frames.SAMPLES;
    }

    private void emit(long nowMs) {
        short[] frame = new short[Frames.SAMPLES];
        for (int i = 0; i < frame.length; ) {
            int slot = next & (WINDOW - 1);
            int run = Math.min(frame.length - i, WINDOW - slot);
            System.arraycopy(ring, slot, frame, i, run);
            Arrays.fill(ring, slot, slot + run, (short) 0);
            present.clear(slot, slot + run);
            next += run;
            i += run;
        }
        deliver(frame, nowMs);
    }

    private void deliver(short[] frame, long nowMs) {
        chargedUntilMs = Math.max(chargedUntilMs, nowMs) + FRAME_CHARGE_MS;
        frames.accept(frame, nowMs);
    }
}
