package dev.redactor.server.commands;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.redactor.media.files.Recording;
import dev.redactor.server.Redactor;
import dev.redactor.server.config.Config;
import dev.redactor.server.evaluate.Report;
import dev.redactor.server.evaluate.Trial;
import dev.redactor.server.evaluate.Truth;
import dev.redactor.server.pipeline.Models;
import dev.redactor.server.replay.Recordings;
import dev.redactor.server.replay.Replayer;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@Command(
        name = "evaluate",
        description = "Print error rates on labelled calls, beside the published on-first-digit rule.")
public final class EvaluateCommand implements Callable<Integer> {
    @Mixin
    private ConfigOption configOption;

    @Parameters(paramLabel = "DIR", description = "Holds NAME.wav and NAME.json for each call; see docs/accuracy.md.")
    private Path folder;

    @Override
    public Integer call() throws IOException {
        Config config = Config.of(configOption.settings());
        Map<String, Path> recordings = Recordings.in(List.of(folder));
        Models models = Models.load(config);
        List<Trial> trials = new ArrayList<>();
        List<Replayer.Job> jobs = new ArrayList<>();
        for (Map.Entry<String, Path> call : recordings.entrySet()) {
            Trial trial = new Trial(Truth.beside(call.getValue(), call.getKey()), models);
            trials.add(trial);
            jobs.add(new Replayer.Job(call.getValue().toString(), () -> Recording.open(call.getValue()), trial));
        }
        Duration before = cpuTime();
        List<String> failures = new Replayer(models, config.masking()).run(jobs, config.replayThreads());
        if (!failures.isEmpty()) {
            failures.forEach(Redactor::complain);
            return 1;
        }
        new Report(trials, new PrintWriter(System.out, true, UTF_8))
                .print(cpuTime().minus(before));
        return 0;
    }

    private static Duration cpuTime() {
        return ProcessHandle.current().info().totalCpuDuration().orElse(Duration.ZERO);
    }
}
