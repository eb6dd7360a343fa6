package dev.redactor.server.commands;

import dev.redactor.core.MaskingPolicy;
import dev.redactor.media.files.MaskedCopy;
import dev.redactor.server.Redactor;
import dev.redactor.server.config.Config;
import dev.redactor.server.pipeline.Models;
import dev.redactor.server.redact.Batch;
import dev.redactor.server.redact.Input;
import dev.redactor.server.redact.Masking;
import dev.redactor.server.redact.Names;
import dev.redactor.server.redact.Progress;
import dev.redactor.server.redact.Shard;
import dev.redactor.server.redact.audio.AudioJob;
import dev.redactor.server.redact.text.TextJob;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "redact", description = "Mask the secrets in stored recordings, chat logs and transcripts.")
public final class RedactCommand implements Callable<Integer> {
    private enum Mask {
        BEEP,
        SILENCE
    }

    @Mixin
    private ConfigOption configOption;

    @Mixin
    private ChannelOption channels;

    @Mixin
    private NamesOption namesOption;

    @Parameters(
            arity = "1..*",
            paramLabel = "PATH",
            description =
                    "Recordings (WAV, FLAC, MP3), text files (TXT, LOG, JSONL), or folders. Text in a folder needs --text.")
    private List<Path> paths;

    @Option(
            names = "--out",
            required = true,
            paramLabel = "DIR",
            description = "Gets NAME.redacted.wav, NAME.transcript.json, NAME.transcript.vtt and NAME.summary.json.")
    private Path out;

    @Option(names = "--mask", paramLabel = "beep|silence", description = "What replaces a secret. Default: beep.")
    private Mask mask = Mask.BEEP;

    @Option(names = "--text", description = "In folders, take the text files as well as the recordings.")
    private boolean withText;

    @Option(names = "--shard", paramLabel = "I/N", description = "Do only the I-th of N shares of the files.")
    private String shard = "1/1";

    @Option(names = "--force", description = "Redo the files that an earlier run has finished.")
    private boolean force;

    @Override
    public Integer call() throws IOException {
        Config config = Config.of(configOption.settings());
        Shard share = Shard.parse(shard);
        List<Input> all = Input.in(paths, withText);
        Input.protect(all, out);
        List<Input> inputs = all.stream().filter(share::has).toList();
        Files.createDirectories(out);
        Batch batch = new Batch(out, options(config));
        List<Input> due =
                inputs.stream().filter(input -> force || !batch.isDone(input)).toList();
        Progress progress = new Progress(due.size(), System.out, Redactor::complain);
        if (!due.isEmpty()) {
            try (Names names = namesOption.load()) {
                redact(due, batch, config, names, progress);
            }
        }
        int earlier = inputs.size() - due.size();
        System.out.println("Redacted " + progress.redacted() + " of " + due.size() + " into " + out
                + (earlier > 0 ? "; skipped " + earlier + " already done" : ""));
        return progress.redacted() == due.size() ? 0 : 1;
    }

    private void redact(List<Input> inputs, Batch batch, Config config, Names names, Progress progress)
            throws IOException {
        Models models = inputs.stream().allMatch(Input::isText) ? Models.withoutPhrases(config) : Models.load(config);
        Masking masking = new Masking(models, config.masking(), names);
        // As on a live call, the streaming recogniser alone excuses no number.
        Masking ofAudio = config.phraseModel().equals("none")
                ? new Masking(
                        models, new MaskingPolicy(true, 0, config.masking().types()), names)
                : masking;
        int threads = config.replayThreads();
        MaskedCopy.Sound sound = MaskedCopy.Sound.valueOf(mask.name());
        try (AudioJob audio = new AudioJob(ofAudio, channels.first(), sound, out, threads, progress)) {
            TextJob text = new TextJob(masking, out);
            batch.run(inputs, input -> input.isText() ? text : audio, threads, progress);
        }
    }

    /** All that shapes a result. */
    private Map<String, Object> options(Config config) {
        Map<String, Object> options = new LinkedHashMap<>();
        options.put("mask", mask.name().toLowerCase(Locale.ROOT));
        options.put("first_channel", channels.first().name().toLowerCase(Locale.ROOT));
        options.put("strict", config.masking().strict());
        options.put("models", config.modelFolder().toString());
        options.put("phrase_model", config.phraseModel());
        if (!config.masking().types().phrases().isEmpty()) {
            options.put("types", config.masking().types().phrases().toString());
        }
        namesOption.describe(options);
        return options;
    }
}
