package dev.redactor.asr.phrase;

import dev.redactor.core.BadInputException;
import java.io.IOException;
import java.io.OutputStream;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.time.Duration;
import java.util.HexFormat;
import java.util.List;
import java.util.concurrent.CompletionException;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.zip.CRC32;
import java.util.zip.CheckedInputStream;

/** Where Moonshine's files are, and how they get there: downloaded once, checked, and cached. */
public final class PhraseModelFiles {
    static final String ENCODER = "onnx/encoder_model.onnx";
    static final String DECODER = "onnx/decoder_model_merged_quantized.onnx";
    static final String TOKENIZER = "tokenizer.json";

    public static final URI HUB = URI.create(
            "https://huggingface.co/onnx-community/moonshine-tiny-ONNX/resolve/a6da1241cd305dcd64eab1edbd615f2bb9aabb95/");

    private static final Duration TIMEOUT = Duration.ofMinutes(5);
    private static final List<Pinned> FILES = List.of(
            new Pinned(ENCODER, "cbbf580f703b2af2137e0f6d14cd87f31cc67bd858bfd8715403a9489982d1a5", "c24a805f"),
            new Pinned(DECODER, "eed87831c3a6103534aae7d47a5d485025c659a1323901513961c39fe8a1a367", "efb51881"),
            new Pinned(TOKENIZER, "7b913404bdd039af4756783218af4440bc07fb7d6d8258d677e34f95b3ec416f", "b52a70b1"));

    /** The SHA-256 vouches for a download. The CRC shows damage at each start, when a cold JVM is slow at hashing. */
    private record Pinned(String name, String sha256, String crc32) {}

    private PhraseModelFiles() {}

    /** Fetches into {@code cache} each file that is missing or fails its checksum. */
    public static Path fetch(URI source, Path cache, Consumer<String> progress) throws IOException {
        for (Pinned pinned : FILES) {
            Path file = cache.resolve(pinned.name());
            if (!Files.exists(file) || !crc32(file).equals(pinned.crc32())) {
                progress.accept("Downloading the phrase model's " + pinned.name());
                download(source.resolve(pinned.name()), file, pinned.sha256());
            }
        }
        return cache;
    }

    private static void download(URI source, Path file, String checksum) throws IOException {
        Path partial = Files.createTempFile(Files.createDirectories(file.getParent()), "download", ".partial");
        try {
            int status = HttpClient.newBuilder()
                    .followRedirects(HttpClient.Redirect.NORMAL)
                    .connectTimeout(Duration.ofSeconds(15))
                    .build()
                    .sendAsync(HttpRequest.newBuilder(source).build(), HttpResponse.BodyHandlers.ofFile(partial))
                    .orTimeout(TIMEOUT.toSeconds(), TimeUnit.SECONDS)
                    .join()
                    .statusCode();
            if (status != 200) {
                throw new BadInputException("cannot download " + source + ": HTTP " + status);
            }
            if (!sha256(partial).equals(checksum)) {
                throw new BadInputException("the download of " + source + " does not match its pinned checksum");
            }
            Files.move(partial, file, StandardCopyOption.ATOMIC_MOVE);
        } catch (CompletionException e) {
            throw new BadInputException("cannot download " + source + ": " + e.getCause(), e);
        } finally {
            Files.deleteIfExists(partial);
        }
    }

    private static String crc32(Path file) throws IOException {
        try (CheckedInputStream bytes = new CheckedInputStream(Files.newInputStream(file), new CRC32())) {
            bytes.transferTo(OutputStream.nullOutputStream());
            return HexFormat.of().toHexDigits((int) bytes.getChecksum().getValue());
        }
    }

    private static String sha256(Path file) throws IOException {
        try {
            return HexFormat.of().formatHex(MessageDigest.getInstance("SHA-256").digest(Files.readAllBytes(file)));
        } catch (NoSuchAlgorithmException e) {
            throw new AssertionError("every JVM has SHA-256", e);
        }
    }
}
