package dev.redactor.asr.phrase;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.sun.net.httpserver.HttpServer;
import dev.redactor.core.BadInputException;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PhraseModelFilesTest {
    @TempDir
    Path cache;

    @ParameterizedTest
    @CsvSource({"200, pinned checksum", "404, HTTP 404"})
    void aBadDownloadIsRefusedAndLeavesNoFile(int status, String reason) throws IOException {
        HttpServer hub = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        hub.createContext("/", exchange -> {
            exchange.sendResponseHeaders(status, 1);
            exchange.getResponseBody().write(0);
            exchange.close();
        });
        hub.start();
        try {
            URI source = URI.create("http://127.0.0.1:" + hub.getAddress().getPort() + "/");
            assertThatThrownBy(() -> PhraseModelFiles.fetch(source, cache, line -> {}))
                    .isInstanceOf(BadInputException.class)
                    .hasMessageContaining(reason);
        } finally {
            hub.stop(0);
        }
        try (Stream<Path> files = Files.walk(cache)) {
            assertThat(files.filter(Files::isRegularFile)).isEmpty();
        }
    }
}
