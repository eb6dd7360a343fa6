package dev.redactor.it.live;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.redactor.it.Line;
import dev.redactor.it.Program;
import dev.redactor.it.Server;
import dev.redactor.media.g711.G711;
import dev.redactor.server.demo.Phone;
import java.io.ByteArrayInputStream;
import java.net.InetAddress;
import java.net.http.HttpClient;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.KeyStore;
import java.security.cert.CertificateFactory;
import java.util.List;
import java.util.Map;
import javax.net.ssl.SSLContext;
import javax.net.ssl.TrustManagerFactory;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Nodes that are installed, filled, stopped and crashed. */
class LifeCycleTest {
    @TempDir
    Path folder;

    @Test
    void aFullOrDrainingNodeRefusesNewCallsButFinishesItsOwn() throws Exception {
        try (Server server = Server.start(folder, "REDACTOR_NODE_MAX_CALLS=2");
                Line line = Line.through(server, "old", G711.PCMU)) {
            String sdp = line.customer().sdp();
            assertThat(server.offer("second", sdp)).containsEntry("result", "ok");
            assertThat(server.offer("third", sdp)).containsEntry("result", "load limit");
            server.ask("delete", "second");
            assertThat(server.offer("fourth", sdp)).containsEntry("result", "ok");
            server.ask("delete", "fourth");

            server.signal("TERM");
            await().atMost(Program.PATIENCE)
                    .until(() -> server.send(server.request("/healthz")).statusCode() == 503);
            assertThat(server.offer("new", sdp)).containsEntry("result", "load limit");
            assertThat(server.offer("old", sdp)).containsEntry("result", "ok");
            line.press(Line.CARD);
            server.ask("delete", "old");

            assertThat(server.succeeds()).contains("audit delivered type=card_number call=old");
            assertThat(server.nextValue().path("value").asText()).isEqualTo(Line.CARD);
        }
    }

    @Test
    void theReleaseArchiveRunsOutsideTheCheckoutAndLeavesNothingWhenItCrashes() throws Exception {
        Path archive = Program.HOME.resolve(
                "redactor-server/target/redactor-" + System.getProperty("redactor.version") + ".tar.gz");
        assumeTrue(Files.exists(archive), "`mvn verify` builds the archive");
        new Program(folder, Map.of(), List.of("tar", "--strip-components=1", "-xzf", archive.toString())).succeeds();
        Path work = Files.createDirectory(folder.resolve("work"));
        try (Server server = Server.start(folder.resolve("redactor"), work);
                Line line = Line.through(server, "call", G711.PCMU)) {
            line.assertOnlyTheCustomerIsMasked();
            server.signal("SEGV");
            assertThat(server.exitCode()).isNotZero();
            assertThat(work)
                    .isDirectoryNotContaining(
                            file -> !file.getFileName().toString().startsWith("output"));
        }
    }

    @Test
    void servesTlsAndJoinsAnIpv6CustomerToAnIpv4Agent() throws Exception {
        Program.makeCertificate(folder);
        try (Server server = Server.start(
                        folder,
                        "REDACTOR_HTTP_CERTIFICATE=certificate.pem",
                        "REDACTOR_HTTP_PRIVATE_KEY=key.pem",
                        "REDACTOR_CONTROL_LISTEN=[::1]:0",
                        "REDACTOR_MEDIA_ADDRESS=::1",
                        "REDACTOR_MEDIA_INSIDE_ADDRESS=127.0.0.4");
                Line line = new Line(new Phone(G711.PCMU, InetAddress.getByName("::1")), new Phone(G711.PCMU))) {
            assertThat(server.url).startsWith("https://");
            assertThat(trusting(folder.resolve("certificate.pem"))
                            .send(server.request("/healthz").build(), HttpResponse.BodyHandlers.ofString())
                            .body())
                    .isEqualTo("ok\n");
            assertThat(server.offer("call", line.customer().sdp()).toString()).contains("c=IN IP4 127.0.0.4");
            server.control.connect("call", line.customer(), line.agent());
            line.assertOnlyTheCustomerIsMasked();
            assertThat(server.offer("wrong-version", line.agent().sdp()).toString())
                    .contains("IP version");

            server.signal("TERM");
            server.prints("Draining");
            server.signal("TERM");
            assertThat(server.succeeds()).contains("Stopped").doesNotContain("had no media");
        }
    }

    private static HttpClient trusting(Path certificate) throws Exception {
        KeyStore store = KeyStore.getInstance(KeyStore.getDefaultType());
        store.load(null, null);
        store.setCertificateEntry(
                "node",
                CertificateFactory.getInstance("X.509")
                        .generateCertificate(new ByteArrayInputStream(Files.readAllBytes(certificate))));
        TrustManagerFactory trust = TrustManagerFactory.getInstance("PKIX");
        trust.init(store);
        SSLContext context = SSLContext.getInstance("TLS");
        context.init(null, trust.getTrustManagers(), null);
        return HttpClient.newBuilder().sslContext(context).build();
    }
}
