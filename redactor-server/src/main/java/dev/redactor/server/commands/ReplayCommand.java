package dev.redactor.server.commands;

import dev.redactor.server.Redactor;
import dev.redactor.server.config.Config;
import dev.redactor.server.pipeline.Models;
import dev.redactor.server.replay.Recordings;
import dev.redactor.server.replay.ReplayFiles;
import dev.redactor.server.replay.Replayer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "replay", description = "Run recordings through the live logic.")
public final class ReplayCommand implements Callable<Integer> {
    @Mixin
    private ConfigOption configOption;

    @Mixin
    private ChannelOption channels;

    @Parameters(arity = "1..*", paramLabel = "PATH", description = "Recordings, or folders of them.")
    private List<Path> paths;

    @Option(
            names = "--out",
            required = true,
            paramLabel = "DIR",
            description = "Gets NAME.heard.wav and NAME.captures.jsonl.")
    private Path out;

    @Option(names = "--write-values", description = "Write the captured values, which are otherwise blanked.")
    private boolean writeValues;

    @Override
    public Integer call() throws IOException {
        Config config = Config.of(configOption.settings());
        List<Replayer.Job> jobs = new ArrayList<>();
        Recordings.in(paths)
                .forEach((name, file) -> jobs.add(new Replayer.Job(
                        file.toString(), () -> channels.open(file), new ReplayFiles(out, name, writeValues))));
        Files.createDirectories(out);
        List<String> failures = new Replayer(Models.load(config), config.masking()).run(jobs, config.replayThreads());
        failures.forEach(Redactor::complain);
        if (failures.size() < jobs.size()) {
            System.out.println("Replayed " + (jobs.size() - failures.size()) + " of " + jobs.size() + " into " + out);
        }
        return failures.isEmpty() ? 0 : 1;
    }
}
