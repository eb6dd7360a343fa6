package dev.redactor.server.redact.audio;

import ai.onnxruntime.OrtException;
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
import java.util.concurrent.Executor;

/**
 * Redacts a recording in two passes: the first listens and writes the transcript, and the second copies the audio.
 *
 * @param readers the threads that run the phrase recogniser
 */
public record AudioJob(Masking masking, Side firstChannel, Sound mask, Path out, Executor readers, Progress progress)
        implements Batch.Job {
    @Override
    public void run(Input input, Outputs outputs, Summary summary) throws IOException, OrtException {
        AudioMasks masks = new AudioMasks();
        List<Side> channels;
        try (Recording recording = Recording.open(input.file(), firstChannel);
                TranscriptFiles transcript = new TranscriptFiles(
                        outputs.draft(input.transcript(out)), outputs.draft(input.captions(out)), summary)) {
            channels = recording.channels();
            SecretFinder finder = masking.finder(passage -> {
                masks.add(passage);
                transcript.add(passage);
            });
            new Transcriber(recording, masking.models(), new Readings(masking.models(), readers, finder::add))
                    .run(frame -> progress.reached(input, frame));
            finder.finish();
            transcript.finish();
        }
        masks.finish();
        MaskedCopy.write(
                input.file(),
                (channel, frame) -> sound(masks, channels.get(channel), frame),
                outputs.draft(input.redacted(out)));
    }

    private Sound sound(AudioMasks masks, Side side, int frame) {
        if (masks.isMasked(side, frame)) {
            return mask;
        }
        return masks.mayEcho(side, frame) ? Sound.SILENCE : Sound.ORIGINAL;
    }
}
