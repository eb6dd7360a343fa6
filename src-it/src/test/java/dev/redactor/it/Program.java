package dev.redactor.it;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** A process that a test has started, with all that it prints kept in a file. */
public class Program implements AutoCloseable {
    public static final Path HOME = Path.of(System.getProperty("redactor.home")).normalize();
    /** Generous, since the machine may be busy. Nothing that works waits this long. */
    public static final Duration PATIENCE = Duration.ofSeconds(Integer.getInteger("patience", 90));

    static {
        // A test that fails while it is setting up has nothing to close yet.
        Runtime.getRuntime()
                .addShutdownHook(new Thread(
                        () -> ProcessHandle.current().descendants().forEach(ProcessHandle::destroyForcibly)));
    }

    public final Process process;
    private final Path output;

    public Program(Path folder, Map<String, String> environment, List<String> command) throws IOException {
        output = Files.createTempFile(folder, "output", ".log");
        ProcessBuilder builder = new ProcessBuilder(command)
                .directory(folder.toFile())
                .redirectErrorStream(true)
                .redirectOutput(output.toFile());
        builder.environment()
                .keySet()
                .removeIf(name -> name.startsWith("REDACTOR_") || name.equals("JAVA_TOOL_OPTIONS"));
        builder.environment().putAll(environment);
        process = builder.start();
    }

    /** The command's words are separated by spaces. */
    public static Program run(Path folder, String command) throws IOException {
        return new Program(folder, Map.of(), List.of(command.split(" ", -1)));
    }

    public static Program redactor(Path folder, Map<String, String> environment, String arguments) throws IOException {
        return new Program(folder, environment, words(HOME.resolve("redactor"), arguments));
    }

    /** Skips the test, and says so, unless every one of these is on the PATH. */
    public static void assumeInstalled(String... names) {
        for (String name : names) {
            boolean found = Stream.of(System.getenv("PATH").split(":", -1))
                    .anyMatch(folder -> Files.isExecutable(Path.of(folder, name)));
            if (!found) {
                System.out.println(
                        "Skipping tests that need " + name + ", which is not on the PATH; .ci/run installs it");
            }
            assumeTrue(found, name + " is not installed");
        }
    }

    /** Writes certificate.pem and key.pem, for 127.0.0.1. */
    public static void makeCertificate(Path folder) throws Exception {
        assumeInstalled("openssl");
        run(
                        folder,
                        "openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=127.0.0.1"
                                + " -addext subjectAltName=IP:127.0.0.1 -keyout key.pem -out certificate.pem")
                .succeeds();
    }

    static List<String> words(Path program, String arguments) {
        return Stream.concat(Stream.of(program.toString()), Stream.of(arguments.split(" ", -1)))
                .toList();
    }

    public String output() throws IOException {
        return Files.readString(output, ISO_8859_1);
    }

    public MatchResult prints(String regex) throws IOException {
        Pattern pattern = Pattern.compile(regex);
        await().atMost(PATIENCE)
                .until(() -> !process.isAlive() || pattern.matcher(output()).find());
        assertThat(output()).containsPattern(pattern);
        return pattern.matcher(output()).results().findFirst().orElseThrow();
    }

    public int exitCode() throws InterruptedException {
        assertThat(process.waitFor(PATIENCE.toSeconds(), TimeUnit.SECONDS))
                .as("it ends")
                .isTrue();
        return process.exitValue();
    }

    /** Returns what it printed. */
    public String succeeds() throws IOException, InterruptedException {
        assertThat(exitCode()).as(output()).isZero();
        return output();
    }

    public void signal(String name) throws IOException, InterruptedException {
        new Program(output.getParent(), Map.of(), List.of("sh", "-c", "kill -" + name + " " + process.pid()))
                .succeeds();
    }

    /** Kills it and its children. */
    @Override
    public void close() {
        List<ProcessHandle> children = process.descendants().toList();
        process.destroyForcibly().onExit().join();
        children.forEach(ProcessHandle::destroyForcibly);
    }
}
