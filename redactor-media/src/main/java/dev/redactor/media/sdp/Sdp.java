package dev.redactor.media.sdp;

import dev.redactor.core.BadInputException;
import dev.redactor.media.g711.G711;
import dev.redactor.media.srtp.Crypto;
import io.netty.util.NetUtil;
import java.net.Inet6Address;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * A session description (RFC 8866). Rewriting keeps only what is known to be safe: one G.711 stream, through us. Any
 * other codec, stream or candidate would be a way around the redactor.
 */
public final class Sdp {
    private static final Pattern MEDIA = Pattern.compile("m=(\\S+) (\\d{1,5})(?:/\\d+)? (\\S+) (.+)");
    private static final Pattern CONNECTION = Pattern.compile("c=IN IP[46] ([^/ ]+).*");
    private static final Pattern ORIGIN = Pattern.compile("o=(\\S+ \\S+ \\S+) .*");
    private static final Pattern EVENTS =
            Pattern.compile("(?i)a=rtpmap:(9[6-9]|1[01]\\d|12[0-7]) telephone-event/8000.*");
    private static final Pattern DIRECTION = Pattern.compile("a=(sendrecv|sendonly|recvonly|inactive)");
    private static final Pattern KEPT_ATTRIBUTE = Pattern.compile("a=(ptime|maxptime|mid):.*");
    private static final Pattern RTCP_PORT = Pattern.compile("a=rtcp:(\\d{1,5})(?: .*)?");
    private static final String RTCP_MUX = "a=rtcp-mux";
    private static final String PLAIN = "RTP/AVP";
    private static final String SECURE = "RTP/SAVP";
    private static final int HIGHEST_PORT = 65535;
    /** Real ones have a few thousand. This keeps the rewritten one within a datagram. */
    private static final int MOST_CHARACTERS = 16_000;

    private final List<String> session = new ArrayList<>();
    private final List<List<String>> streams = new ArrayList<>();
    private final List<String> audio;
    private final Endpoint endpoint;

    public Sdp(String text) {
        if (text.length() > MOST_CHARACTERS) {
            throw new BadInputException("the SDP is longer than " + MOST_CHARACTERS + " characters");
        }
        List<String> section = session;
        for (String line : text.lines().map(String::strip).toList()) {
            if (line.startsWith("m=")) {
                section = new ArrayList<>();
                streams.add(section);
            }
            section.add(line);
        }
        List<List<String>> usable = streams.stream().filter(Sdp::isG711Audio).toList();
        if (usable.isEmpty()) {
            throw new BadInputException(
                    "the SDP has no PCMU or PCMA stream over RTP/AVP, or over RTP/SAVP with a usable key");
        }
        audio = usable.stream().filter(stream -> port(stream) != 0).findFirst().orElse(usable.get(0));
        String direction = inherited(DIRECTION).orElse("sendrecv");
        boolean mux = audio.contains(RTCP_MUX);
        int rtcpPort = mux
                ? port(audio)
                : first(audio, RTCP_PORT).map(Integer::parseInt).orElse(port(audio) + 1);
        endpoint = new Endpoint(
                new InetSocketAddress(address(), port(audio)),
                new InetSocketAddress(address(), Math.min(rtcpPort, HIGHEST_PORT)),
                mux,
                codecs(audio),
                first(audio, EVENTS).map(Integer::parseInt).orElse(-1),
                direction.startsWith("send"),
                direction.contains("recv"),
                crypto(audio).orElse(null));
    }

    public Endpoint endpoint() {
        return endpoint;
    }

    /** The description for the other party, who is to send to {@code ours}. With no keys it is plain RTP. */
    public String rewritten(InetSocketAddress ours, List<Crypto> keys, boolean rtcpMux) {
        boolean ipv6 = ours.getAddress() instanceof Inet6Address;
        String network = ipv6 ? "IN IP6 " : "IN IP4 ";
        String host = NetUtil.toAddressString(ours.getAddress());
        boolean heldByAddress = endpoint.address().getAddress().isAnyLocalAddress();
        List<String> lines = new ArrayList<>(List.of(
                "v=0",
                "o=" + first(session, ORIGIN).orElse("- 0 0") + " " + network + host,
                "s=-",
                "c=" + network + (!heldByAddress ? host : ipv6 ? "::" : "0.0.0.0"),
                "t=0 0"));
        int kept = streams.indexOf(audio);
        for (int i = 0; i < streams.size(); i++) {
            Matcher media = media(streams.get(i));
            if (i == kept) {
                lines.addAll(audioLines(port(audio) == 0 ? 0 : ours.getPort(), keys, rtcpMux));
            } else {
                lines.add("m=" + media.group(1) + " 0 " + media.group(3) + " " + media.group(4));
            }
        }
        return String.join("\r\n", lines) + "\r\n";
    }

    private List<String> audioLines(int port, List<Crypto> keys, boolean rtcpMux) {
        StringBuilder media = new StringBuilder("m=audio " + port + " " + (keys.isEmpty() ? PLAIN : SECURE));
        List<String> lines = new ArrayList<>();
        for (G711 codec : endpoint.codecs()) {
            media.append(' ').append(codec.payloadType());
            lines.add("a=rtpmap:" + codec.payloadType() + " " + codec + "/8000");
        }
        if (endpoint.eventType() >= 0) {
            media.append(' ').append(endpoint.eventType());
            lines.add("a=rtpmap:" + endpoint.eventType() + " telephone-event/8000");
            audio.stream()
                    .filter(line -> line.startsWith("a=fmtp:" + endpoint.eventType() + " "))
                    .forEach(lines::add);
        }
        audio.stream().filter(KEPT_ATTRIBUTE.asMatchPredicate()).forEach(lines::add);
        keys.forEach(key -> lines.add(key.line()));
        if (rtcpMux) {
            lines.add(RTCP_MUX);
        }
        lines.add("a=" + inherited(DIRECTION).orElse("sendrecv"));
        lines.add(0, media.toString());
        return lines;
    }

    private InetAddress address() {
        InetAddress address = NetUtil.createInetAddressFromIpAddressString(
                inherited(CONNECTION).orElse(""));
        if (address == null || address.isMulticastAddress()) {
            throw new BadInputException("the SDP's audio has no c= line with a unicast IP address");
        }
        return address;
    }

    private Optional<String> inherited(Pattern pattern) {
        return first(audio, pattern).or(() -> first(session, pattern));
    }

    private static Optional<String> first(List<String> lines, Pattern pattern) {
        return lines.stream()
                .map(pattern::matcher)
                .filter(Matcher::matches)
                .map(line -> line.group(1))
                .findFirst();
    }

    private static boolean isG711Audio(List<String> stream) {
        Matcher media = media(stream);
        return media.group(1).equals("audio")
                && (media.group(3).equals(PLAIN) || crypto(stream).isPresent())
                && !codecs(stream).isEmpty();
    }

    private static Optional<Crypto> crypto(List<String> stream) {
        return media(stream).group(3).equals(SECURE)
                ? stream.stream().flatMap(line -> Crypto.parse(line).stream()).findFirst()
                : Optional.empty();
    }

    private static List<G711> codecs(List<String> stream) {
        return Arrays.stream(media(stream).group(4).split(" ", -1))
                .filter(format -> format.matches("\\d"))
                .flatMap(format -> Stream.ofNullable(G711.ofPayloadType(Integer.parseInt(format))))
                .distinct()
                .toList();
    }

    private static int port(List<String> stream) {
        return Integer.parseInt(media(stream).group(2));
    }

    private static Matcher media(List<String> stream) {
        Matcher media = MEDIA.matcher(stream.get(0));
        if (!media.matches() || Integer.parseInt(media.group(2)) > HIGHEST_PORT) {
            throw new BadInputException("the SDP has a malformed m= line");
        }
        return media;
    }
}
