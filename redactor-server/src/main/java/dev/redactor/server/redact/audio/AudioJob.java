package dev.redactor.server.redact.audio;

import ai.onnxruntime.OrtException;
import dev.redactor.asr.BatchRecogniser;
import dev.redactor.core.Side;
import dev.redactor.core.stored.AudioMasks;
import dev.redactor.core.stored.SecretFinder;
import dev.redactor.media.files.MaskedCopy;
import dev.redactor.media.files.MaskedCopy.Sound;
import dev.redactor.media.files.Recording;
import dev.redactor.server.redact.Batch;
import dev.redactor.server.redact.Input;
import dev.redactor.server.redact.Masking;
import dev.redactor.server.redact.Progress;
import dev.redactor.server.redact.Summary;
import dev.redactor.server.replay.Outputs;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;

/** Redacts a recording in two passes: the first listens and writes the transcript, and the second copies the audio. */
public final class AudioJob implements Batch.Job, AutoCloseable {
    private final Masking masking;
    private final Side firstChannel;
    private final Sound mask;
    private final Path out;
    private final Progress progress;
    private final ExecutorService readers;
    /** Each has megabytes of native buffers that the collector is slow to free, so they go from file to file. */
    private final Queue<BatchRecogniser> networks = new ConcurrentLinkedQueue<>();

    public AudioJob(Masking masking, Side firstChannel, Sound mask, Path out, int threads, Progress progress) {
        this.masking = masking;
        this.firstChannel = firstChannel;
        this.mask = mask;
        this.out = out;
        this.progress = progress;
        readers = Executors.newFixedThreadPool(threads);
    }

    @Override
    public void run(Input input, Outputs outputs, Summary summary) throws IOException, OrtException {
        AudioMasks masks = new AudioMasks();
        List<Side> channels;
        BatchRecogniser network = Objects.requireNonNullElseGet(
                networks.poll(), () -> new BatchRecogniser(masking.models().streaming()));
        try (Recording recording = Recording.open(input.file(), firstChannel);
                TranscriptFiles transcript = new TranscriptFiles(
                        outputs.draft(input.transcript(out)), outputs.draft(input.captions(out)), summary)) {
            channels = recording.channels();
            SecretFinder finder = masking.finder(passage -> {
                masks.add(passage);
                transcript.add(passage);
            });
            new Transcriber(recording, masking.models(), new Readings(masking.models(), readers, finder::add))
                    .run(network, frame -> progress.reached(input, frame));
            finder.finish();
            transcript.finish();
        } finally {
            networks.add(network);
        }
        masks.finish();
        MaskedCopy.write(
                input.file(),
                (channel, frame) -> sound(masks, channels.get(channel), frame),
                outputs.draft(input.redacted(out)));
    }

    @Override
    public void close() {
        readers.shutdownNow();
        networks.forEach(BatchRecogniser::close);
    }

    private Sound sound(AudioMasks masks, Side side, int frame) {
        if (masks.isMasked(side, frame)) {
            return mask;
        }
        return masks.mayEcho(side, frame) ? Sound.SILENCE : Sound.ORIGINAL;
    }
}
