package dev.redactor.media.relay;

import dev.redactor.core.Side;
import dev.redactor.core.frontier.Playout;
import dev.redactor.media.dtmf.Keypad;
import dev.redactor.media.g711.G711;
import dev.redactor.media.rtp.OutgoingStream;
import dev.redactor.media.rtp.Reframer;
import dev.redactor.media.rtp.Rtcp;
import dev.redactor.media.rtp.RtpPacket;
import dev.redactor.media.sdp.Endpoint;
import java.net.InetSocketAddress;
import java.util.function.IntConsumer;
import java.util.stream.Stream;

/**
 * The path of a call's packets, all on one network thread.
 *
 * <pre>
 * caller → leg → reframer → keypad → [worker: recogniser, frontier] → playout → outgoing stream → leg → agent
 * agent  → leg → the caller's leg, at once and with its audio untouched; and → reframer → [worker]
 * </pre>
 *
 * Nothing that the caller sends is forwarded. The agent gets only what the worker has released, or else the mask.
 */
public final class RelayedCall {
    private static final int COMFORT_NOISE = 13;

    public final CallQueues queues = new CallQueues();
    public final Traffic rtp = new Traffic();
    public final Traffic rtcp = new Traffic();

    private final Leg caller;
    private final Leg agent;
    private final Keypad keypad = new Keypad();
    private final Reframer callerFrames =
            new Reframer((frame, nowMs) -> queues.caller.offer(keypad.mark(frame, nowMs)));
    private final Reframer agentFrames = new Reframer((frame, nowMs) -> queues.agent.offer(frame));
    private final Playout playout = new Playout(queues.released);
    private final OutgoingStream toAgent = new OutgoingStream(queues.menuKeys);
    private volatile long lastPacketMs = Long.MIN_VALUE;

    RelayedCall(Leg.Sockets towardsCaller, Leg.Sockets towardsAgent) {
        caller = new Leg(towardsCaller);
        agent = new Leg(towardsAgent);
    }

    public long lastPacketMs() {
        return lastPacketMs;
    }

    public boolean isAnswered() {
        return parties().count() == 2;
    }

    public boolean isOnHold() {
        return parties().anyMatch(Endpoint::isOnHold);
    }

    /** For each RTP packet from that side, {@code counter} gets how many more are now known to have been sent. */
    public void countPackets(Side side, IntConsumer counter) {
        leg(side).counter = counter;
    }

    Leg leg(Side side) {
        return side == Side.CALLER ? caller : agent;
    }

    /** Takes a datagram from the side's RTP port, or from its RTCP port. */
    void receive(Side side, boolean onRtcpPort, byte[] datagram, InetSocketAddress source, long nowMs) {
        if (onRtcpPort || Rtcp.isRtcp(datagram)) {
            rtcp.count(datagram, Rtcp.isRtcp(datagram) && leg(side).receiveReport(datagram, source, nowMs));
            return;
        }
        RtpPacket packet = leg(side).receive(datagram, source, nowMs);
        rtp.count(datagram, packet != null);
        if (packet == null) {
            return;
        }
        lastPacketMs = nowMs;
        if (side == Side.CALLER) {
            fromCaller(packet, nowMs);
        } else {
            fromAgent(packet, nowMs);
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
            agent.send(toAgent.next(samples, sharedCodec(agentEnd, callerEnd), agentEnd.eventType()), nowMs);
        } else {
            toAgent.rest();
        }
        caller.tick(nowMs);
        agent.tick(nowMs);
    }

    private void fromCaller(RtpPacket packet, long nowMs) {
        if (!callerFrames.accept(packet, nowMs) && isKeypadEvent(packet)) {
            keypad.event(packet);
        }
    }

    /** Speech that we cannot decode could carry a cue that we would miss, so it goes no further. */
    private void fromAgent(RtpPacket packet, long nowMs) {
        if (agentFrames.accept(packet, nowMs) || isKeypadEvent(packet) || packet.payloadType() == COMFORT_NOISE) {
            caller.send(packet, nowMs);
        }
    }

    /** A party should send with the other's payload type, but some use their own. */
    private boolean isKeypadEvent(RtpPacket packet) {
        return parties().anyMatch(party -> party.eventType() == packet.payloadType());
    }

    private Stream<Endpoint> parties() {
        return Stream.of(caller, agent).flatMap(leg -> Stream.ofNullable(leg.endpoint()));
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
