package dev.redactor.media.relay;

import dev.redactor.core.Side;
import dev.redactor.core.frontier.Playout;
import dev.redactor.media.dtmf.Keypad;
import dev.redactor.media.g711.G711;
import dev.redactor.media.rtp.OutgoingStream;
import dev.redactor.media.rtp.Reframer;
import dev.redactor.media.rtp.RtpPacket;
import dev.redactor.media.sdp.Endpoint;
import io.netty.buffer.ByteBuf;
import java.util.stream.Stream;

/**
 * The path of a call's packets, all on one network thread.
 *
 * <pre>
 * caller → leg → reframer → keypad → [worker: recogniser, frontier] → playout → outgoing stream → leg → agent
 * agent  → leg → the caller's leg, at once and untouched; and → reframer → [worker]
 * </pre>
 *
 * Nothing that the caller sends is forwarded. The agent gets only what the worker has released, or else the mask.
 */
public final class RelayedCall {
    private static final int COMFORT_NOISE = 13;

    private final CallQueues queues = new CallQueues();
    private final Leg caller = new Leg((packet, datagram) -> fromCaller(packet));
    private final Leg agent = new Leg(this::fromAgent);
    private final Keypad keypad = new Keypad();
    private final Reframer callerFrames =
            new Reframer(frame -> queues.caller.offer(keypad.mark(frame, Transport.nowMs())));
    private final Reframer agentFrames = new Reframer(queues.agent::offer);
    private final Playout playout = new Playout(queues.released);
    private final OutgoingStream toAgent = new OutgoingStream(queues.menuKeys);
    private volatile long lastPacketMs = Transport.nowMs();

    public CallQueues queues() {
        return queues;
    }

    public Leg leg(Side side) {
        return side == Side.CALLER ? caller : agent;
    }

    public long lastPacketMs() {
        return lastPacketMs;
    }

    /** Whether media may rightly be absent: the call is ringing or on hold. */
    public boolean isWaiting() {
        return Stream.of(caller, agent).map(Leg::endpoint).anyMatch(party -> party == null || party.isOnHold());
    }

    private void fromCaller(RtpPacket packet) {
        lastPacketMs = Transport.nowMs();
        if (!decode(packet, callerFrames) && isKeypadEvent(packet)) {
            keypad.event(packet);
        }
    }

    private void fromAgent(RtpPacket packet, ByteBuf datagram) {
        lastPacketMs = Transport.nowMs();
        // Speech that we cannot decode could carry a cue that we would miss.
        if (decode(packet, agentFrames) || isKeypadEvent(packet) || packet.payloadType() == COMFORT_NOISE) {
            caller.send(datagram.retain());
        }
    }

    /** Runs every 20 ms. */
    void tick(long nowMs) {
        Endpoint callerEnd = caller.endpoint();
        Endpoint agentEnd = agent.endpoint();
        if (callerEnd == null || agentEnd == null) {
            return;
        }
        callerFrames.tick(nowMs);
        agentFrames.tick(nowMs);
        short[] samples = playout.next(nowMs);
        if (agentEnd.wantsMedia()) {
            agent.send(toAgent.next(samples, sharedCodec(agentEnd, callerEnd), agentEnd.eventType()));
        } else {
            toAgent.rest();
        }
    }

    private boolean decode(RtpPacket packet, Reframer frames) {
        G711 codec = G711.ofPayloadType(packet.payloadType());
        if (codec == null) {
            frames.skip(packet);
        } else {
            frames.accept(packet, codec, lastPacketMs);
        }
        return codec != null;
    }

    /** A party should send with the other's payload type, but some use their own. */
    private boolean isKeypadEvent(RtpPacket packet) {
        return Stream.of(caller, agent)
                .map(Leg::endpoint)
                .anyMatch(party -> party != null && party.eventType() == packet.payloadType());
    }

    private static G711 sharedCodec(Endpoint agentEnd, Endpoint callerEnd) {
        for (G711 codec : agentEnd.codecs()) {
            if (callerEnd.codecs().contains(codec)) {
                return codec;
            }
        }
        return agentEnd.codecs().get(0);
    }
}
