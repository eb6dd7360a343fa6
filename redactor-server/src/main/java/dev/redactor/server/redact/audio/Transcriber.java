package dev.redactor.server.redact.audio;

import ai.onnxruntime.OrtException;
import dev.redactor.asr.BatchRecogniser;
import dev.redactor.asr.SideRecogniser;
import dev.redactor.core.Frames;
import dev.redactor.core.Side;
import dev.redactor.core.evidence.PhraseRequest;
import dev.redactor.core.stored.PhraseCutter;
import dev.redactor.core.stored.StreamedPhrase;
import dev.redactor.media.dtmf.Keypad;
import dev.redactor.media.files.Recording;
import dev.redactor.server.pipeline.Models;
import java.io.IOException;
import java.util.List;
import java.util.function.IntConsumer;

/** Runs the streaming recogniser and the keypad detector over a recording, and has every phrase read once. */
final class Transcriber {
    /** The silence after which the last words have come out of the recogniser. */
    private static final int FLUSH = Frames.ofMs(1000);

    private static final int REPORT_EVERY = Frames.ofMs(10_000);
    private static final Recording.Frame SILENCE =
            new Recording.Frame(new short[Frames.SAMPLES], new short[Frames.SAMPLES]);

    private final Recording recording;
    private final Models models;
    private final Readings readings;
    private final List<Channel> channels;
    private int frames;

    Transcriber(Recording recording, Models models, Readings readings) {
        this.recording = recording;
        this.models = models;
        this.readings = readings;
        channels = recording.channels().stream().map(Channel::new).toList();
    }

    void run(BatchRecogniser network, IntConsumer progress) throws IOException, OrtException {
        List<SideRecogniser> sides =
                channels.stream().map(channel -> channel.recogniser).toList();
        for (Recording.Frame frame; (frame = recording.next()) != null; ) {
            hear(frame, network, sides);
            if (frames % REPORT_EVERY == 0) {
                progress.accept(frames);
            }
        }
        for (int i = 0; i < FLUSH; i++) {
            hear(SILENCE, network, sides);
        }
        channels.forEach(channel -> channel.cutter.finish());
        readings.finish();
    }

    private void hear(Recording.Frame frame, BatchRecogniser network, List<SideRecogniser> sides) throws OrtException {
        for (Channel channel : channels) {
            channel.push(frame.of(channel.side));
        }
        frames++;
        while (network.step(sides)) {
            // Speech that has just begun is a few steps behind.
        }
        int settled = Integer.MAX_VALUE;
        for (Channel channel : channels) {
            settled = Math.min(settled, channel.cutter.settled());
        }
        readings.settled(settled);
    }

    private final class Channel {
        final Side side;
        final Keypad keypad = new Keypad();
        final PhraseCutter cutter;
        final SideRecogniser recogniser;
        final short[] recent = new short[PhraseCutter.MEMORY * Frames.SAMPLES];

        Channel(Side side) {
            this.side = side;
            cutter = new PhraseCutter(recording.channels().size() == 1 ? null : side, this::read);
            // Only a caller's recogniser looks for numbers, and here the agent's matter as much.
            recogniser = new SideRecogniser(models.streaming(), Side.CALLER, cutter);
        }

        void push(short[] samples) {
            System.arraycopy(samples, 0, recent, frames % PhraseCutter.MEMORY * Frames.SAMPLES, Frames.SAMPLES);
            cutter.push(keypad.mark(samples, 0));
            recogniser.push(samples);
        }

        private void read(StreamedPhrase phrase) {
            readings.add(phrase, this::audioOf);
        }

        private float[] audioOf(PhraseRequest request) {
            float[] samples = new float[(Math.min(frames, request.end()) - request.start()) * Frames.SAMPLES];
            int first = request.start() % PhraseCutter.MEMORY * Frames.SAMPLES;
            for (int i = 0; i < samples.length; i++) {
                samples[i] = recent[(first + i) % recent.length] / -(float) Short.MIN_VALUE;
            }
            return samples;
        }
    }
}
