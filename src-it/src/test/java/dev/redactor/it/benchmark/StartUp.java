package dev.redactor.it.benchmark;

import dev.redactor.core.BadInputException;
import dev.redactor.it.Server;
import java.io.IOException;
import java.net.HttpURLConnection;
import java.nio.file.Path;

/** From running the launcher to the first healthy answer. The node's log is looked at every 100 ms. */
final class StartUp {
    /** The first may download the phrase model, or find no file in the cache, which a median ignores. */
    private static final int STARTS = 3;

    private StartUp() {}

    static void measure(Path folder, Table table) throws IOException, InterruptedException {
        Timings starts = new Timings();
        while (starts.count() < STARTS) {
            long began = System.nanoTime();
            try (Server server = LiveNode.start(folder)) {
                if (server.send(server.request("/healthz")).statusCode() != HttpURLConnection.HTTP_OK) {
                    throw new BadInputException("the node takes calls, but /healthz says that it is not healthy");
                }
                starts.add(System.nanoTime() - began);
            }
        }
        table.add("Redactor: start to `/healthz`, median of " + STARTS, "%.1f s", starts.percentileMs(50) / 1000);
    }
}
