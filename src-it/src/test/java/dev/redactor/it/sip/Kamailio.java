package dev.redactor.it.sip;

import dev.redactor.it.Program;
import dev.redactor.it.Server;
import io.netty.util.NetUtil;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Debian's Kamailio with the shipped configuration, in front of some nodes. Only site.cfg's values are changed. */
final class Kamailio implements AutoCloseable {
    static final String TRUNK_HOST = "127.0.0.2";
    static final String PBX_HOST = "127.0.0.3";

    final InetSocketAddress address = free("127.0.0.1");
    final InetSocketAddress tls = free("127.0.0.1");
    final InetSocketAddress trunk = free(TRUNK_HOST);
    final InetSocketAddress pbx = free(PBX_HOST);
    private final Program program;

    /** {@code trunkMedia} and {@code pbxMedia} are RTP/AVP or RTP/SAVP. */
    Kamailio(Path folder, String trunkMedia, String pbxMedia, Server... nodes) throws Exception {
        Program.makeCertificate(folder);
        Path shipped = Program.HOME.resolve("config/kamailio");
        String site = Files.readString(shipped.resolve("site.cfg"))
                .replace("127.0.0.1:5060", text(address))
                .replace("127.0.0.1:5061", text(tls))
                .replace("127.0.0.2:5070", text(trunk))
                .replace("127.0.0.3:5080", text(pbx))
                .replace("authorities.pem", "certificate.pem")
                .replace("/etc/kamailio/tls", folder.toString())
                // A TLS client on loopback connects from 127.0.0.1.
                .replace("127.0.0.2/32", "127.0.0.2/32,127.0.0.1/32")
                .replace("TRUNK_MEDIA \"RTP/AVP", "TRUNK_MEDIA \"" + trunkMedia)
                .replace("PBX_MEDIA \"RTP/AVP", "PBX_MEDIA \"" + pbxMedia)
                .replaceFirst(
                        "NODES .*",
                        Stream.of(nodes)
                                .map(node -> "udp:" + text(node.controlAddress))
                                .collect(Collectors.joining(" ", "NODES \"", "\"")));
        Files.writeString(folder.resolve("site.cfg"), site);
        Path script = Files.copy(
                shipped.resolve("kamailio.cfg"), folder.resolve("kamailio.cfg"), StandardCopyOption.REPLACE_EXISTING);
        program = new Program(
                folder, Map.of(), List.of("kamailio", "-DD", "-f", script.toString(), "-Y", folder.toString()));
        program.prints("Listening on");
        try (SipParty probe = new SipParty(free(TRUNK_HOST), address)) {
            probe.request("OPTIONS", "");
            probe.expect("200");
        }
    }

    static String text(InetSocketAddress address) {
        return NetUtil.toSocketAddressString(address);
    }

    static InetSocketAddress free(String host) throws IOException {
        try (ServerSocket socket = new ServerSocket(0, 1, InetAddress.getByName(host))) {
            return (InetSocketAddress) socket.getLocalSocketAddress();
        }
    }

    @Override
    public void close() {
        program.close();
    }
}
