package dev.redactor.server.demo;

import static java.util.Objects.requireNonNull;

import dev.redactor.core.BadInputException;
import dev.redactor.server.control.ControlMessage;
import java.io.IOException;
import java.net.DatagramPacket;
import java.net.DatagramSocket;
import java.net.InetSocketAddress;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.UUID;

/** The SIP proxy's side of the control protocol. */
public final class ControlClient implements AutoCloseable {
    private static final int TIMEOUT_MS = 5000;

    private final DatagramSocket socket = new DatagramSocket();

    public ControlClient(InetSocketAddress node) throws IOException {
        socket.connect(node);
        socket.setSoTimeout(TIMEOUT_MS);
    }

    public Map<String, Object> ask(Map<String, ?> fields) throws IOException {
        return exchange(ControlMessage.of(UUID.randomUUID().toString(), fields).bytes())
                .fields();
    }

    public ControlMessage exchange(byte[] request) throws IOException {
        socket.send(new DatagramPacket(request, request.length));
        DatagramPacket reply = new DatagramPacket(new byte[ControlMessage.LARGEST], ControlMessage.LARGEST);
        socket.receive(reply);
        return requireNonNull(ControlMessage.parse(Arrays.copyOf(reply.getData(), reply.getLength())));
    }

    /** Sets up a call in which the customer offers. */
    public void connect(String callId, Phone caller, Phone agent) throws IOException {
        List<String> flags = List.of("customer-offers");
        agent.connect(sdpOf(
                Map.of("command", "offer", "call-id", callId, "from-tag", "a", "flags", flags, "sdp", caller.sdp())));
        caller.connect(sdpOf(
                Map.of("command", "answer", "call-id", callId, "from-tag", "a", "to-tag", "b", "sdp", agent.sdp())));
    }

    public String sdpOf(Map<String, ?> fields) throws IOException {
        Map<String, Object> reply = ask(fields);
        if (reply.get("sdp") instanceof String sdp) {
            return sdp;
        }
        throw new BadInputException("the node refused the call: " + reply);
    }

    @Override
    public void close() {
        socket.close();
    }
}
