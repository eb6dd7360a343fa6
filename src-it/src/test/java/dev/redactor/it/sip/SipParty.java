package dev.redactor.it.sip;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.net.DatagramPacket;
import java.net.DatagramSocket;
import java.net.InetSocketAddress;
import java.net.SocketTimeoutException;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import java.util.stream.Stream;

/** One end of a SIP dialog over UDP, which a test steps through message by message. */
final class SipParty implements AutoCloseable {
    private static final int RETRANSMIT_MS = 500;
    private static final int MOST_WAITS = 120;

    record Message(String text) {
        String header(String name) {
            return lines(name).findFirst().orElse(name + ": ").substring(name.length() + 2);
        }

        Stream<String> lines(String name) {
            return text.lines().filter(line -> line.startsWith(name + ": "));
        }

        String body() {
            return text.substring(text.indexOf("\r\n\r\n") + 4);
        }
    }

    final List<Message> received = new ArrayList<>();
    String callId = UUID.randomUUID().toString();
    /** Changing it makes the next reply come from another fork. */
    String tag = UUID.randomUUID().toString();

    private final DatagramSocket socket;
    private final InetSocketAddress proxy;
    private final String host;
    private String remote = "<sip:other@example.invalid>";
    private String target = "sip:other@example.invalid";
    private String route = "";
    private String lastRequest = "";
    private int sequence;

    SipParty(InetSocketAddress address, InetSocketAddress proxy) throws IOException {
        this.proxy = proxy;
        host = Kamailio.text(address);
        socket = new DatagramSocket(address);
        socket.setSoTimeout(RETRANSMIT_MS);
    }

    /** The body is SDP unless a header says otherwise. */
    void request(String method, String body, String... headers) throws IOException {
        List<String> lines = new ArrayList<>(List.of(
                method + " " + target + " SIP/2.0",
                "Via: SIP/2.0/UDP " + host + ";branch=z9hG4bK" + UUID.randomUUID(),
                "Max-Forwards: 70",
                "From: <sip:party@example.invalid>;tag=" + tag,
                "To: " + remote,
                "Call-ID: " + callId,
                "CSeq: " + (method.equals("ACK") ? sequence : ++sequence) + " " + method));
        if (!route.isEmpty()) {
            lines.add("Route: " + route);
        }
        lines.addAll(List.of(headers));
        String sent = send(lines, body);
        lastRequest = method.equals("ACK") ? "" : sent;
    }

    void reply(Message request, int status, String body) throws IOException {
        List<String> lines = new ArrayList<>(List.of("SIP/2.0 " + status + " Status"));
        Stream.of("Via", "Record-Route", "From", "Call-ID", "CSeq")
                .flatMap(request::lines)
                .forEach(lines::add);
        lines.add("To: " + request.header("To").replaceFirst(";tag=.*", "") + ";tag=" + tag);
        send(lines, body);
    }

    /** Waits for a request with this method, or for a reply with this status to the latest request. */
    Message expect(String methodOrStatus) throws IOException {
        for (int waits = 0; waits < MOST_WAITS; waits++) {
            Message message = receive();
            boolean isRequest = message.text.startsWith(methodOrStatus + " ");
            boolean isReply = message.text.startsWith("SIP/2.0 " + methodOrStatus)
                    && message.header("CSeq").startsWith(sequence + " ");
            boolean isRetransmission = isRequest && received.contains(message);
            received.add(message);
            if (isReply || (isRequest && !isRetransmission)) {
                learnDialog(message, isRequest);
                return message;
            }
        }
        throw new AssertionError("no " + methodOrStatus + " among "
                + received.stream().distinct().toList());
    }

    @Override
    public void close() {
        socket.close();
    }

    private void learnDialog(Message message, boolean isRequest) {
        if (!message.header("Record-Route").isEmpty()) {
            route = message.header("Record-Route");
            remote = message.header(isRequest ? "From" : "To");
            target = message.header("Contact").replaceAll("[<>]", "");
            callId = message.header("Call-ID");
        }
    }

    private Message receive() throws IOException {
        DatagramPacket datagram = new DatagramPacket(new byte[8192], 8192);
        try {
            socket.receive(datagram);
            lastRequest = "";
            return new Message(new String(datagram.getData(), 0, datagram.getLength(), UTF_8));
        } catch (SocketTimeoutException e) {
            if (lastRequest.startsWith("OPTIONS")) {
                send(lastRequest);
            }
            return new Message("");
        }
    }

    private String send(List<String> lines, String body) throws IOException {
        if (!body.isEmpty() && lines.stream().noneMatch(line -> line.startsWith("Content-Type"))) {
            lines.add("Content-Type: application/sdp");
        }
        lines.addAll(List.of("Contact: <sip:party@" + host + ">", "Content-Length: " + body.length(), "", body));
        return send(String.join("\r\n", lines));
    }

    private String send(String text) throws IOException {
        socket.send(new DatagramPacket(text.getBytes(UTF_8), text.length(), proxy));
        return text;
    }
}
