package dev.redactor.it.benchmark;

import dev.redactor.it.Program;
import dev.redactor.server.demo.ControlClient;
import java.io.IOException;
import java.net.DatagramSocket;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.util.List;

/** A relay that recognises nothing, in userspace, under the same load. */
final class Rtpengine {
    private static final String COMMAND = "rtpengine --config-file=none --foreground --log-stderr --table=-1"
            + " --interface=127.0.0.1 --port-min=10000 --port-max=19999 --listen-ng=127.0.0.1:";

    private Rtpengine() {}

    static void measure(List<LabelledCall> calls, Path folder, Table table) throws Exception {
        InetSocketAddress address;
        try (DatagramSocket free = new DatagramSocket(0, InetAddress.getByName("127.0.0.1"))) {
            address = (InetSocketAddress) free.getLocalSocketAddress();
        }
        Program rtpengine;
        try {
            rtpengine = Program.run(folder, COMMAND + address.getPort());
        } catch (IOException e) {
            System.err.println("Skipping rtpengine (Debian's rtpengine-daemon): " + e.getMessage());
            return;
        }
        try (rtpengine;
                ControlClient control = new ControlClient(address)) {
            rtpengine.prints("Startup complete");
            new Load(calls).run("rtpengine", rtpengine.process.toHandle(), control, () -> {}, table);
        }
    }
}
