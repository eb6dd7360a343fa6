package dev.redactor.media.files;

import dev.redactor.core.BadInputException;
import dev.redactor.core.Frames;
import java.io.BufferedInputStream;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.ShortBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import javax.sound.sampled.AudioFileFormat;
import javax.sound.sampled.AudioFormat;
import javax.sound.sampled.AudioInputStream;
import javax.sound.sampled.AudioSystem;
import javax.sound.sampled.UnsupportedAudioFileException;
import org.jspecify.annotations.Nullable;

/** A two-channel recording, read a frame at a time at 8 kHz. The first channel is the caller. */
public final class Recording implements AutoCloseable {
    private static final Pattern AUDIO_NAME = Pattern.compile("(?i)[^.].*\\.(wav|au|aiff?|flac|mp3)");
    private static final int CHANNELS = 2;

    public record Frame(short[] caller, short[] agent) {}

    private final AudioInputStream audio;

    /** Takes over the stream. */
    public Recording(InputStream bytes, String name) throws IOException {
        try {
            AudioInputStream source = AudioSystem.getAudioInputStream(new BufferedInputStream(bytes, 1 << 16));
            AudioFormat format = source.getFormat();
            if (format.getChannels() != CHANNELS) {
                bytes.close();
                throw new BadInputException(
                        name + ": two channels are needed, caller and agent, and it has " + format.getChannels());
            }
            AudioInputStream linear = AudioSystem.getAudioInputStream(pcm(format.getSampleRate(), CHANNELS), source);
            audio = AudioSystem.getAudioInputStream(pcm(Frames.RATE, CHANNELS), linear);
        } catch (UnsupportedAudioFileException | IllegalArgumentException e) {
            bytes.close();
            throw new BadInputException(name + ": not a PCM, float, µ-law or A-law WAV file", e);
        }
    }

    public static Recording open(Path file) throws IOException {
        return new Recording(Files.newInputStream(file), file.toString());
    }

    public static boolean isAudio(Path file) {
        return AUDIO_NAME.matcher(file.getFileName().toString()).matches() && !Files.isDirectory(file);
    }

    /** Null at the end. A last partial frame is filled with silence. */
    public @Nullable Frame next() throws IOException {
        byte[] bytes = new byte[Frames.SAMPLES * CHANNELS * Short.BYTES];
        if (audio.readNBytes(bytes, 0, bytes.length) == 0) {
            return null;
        }
        ShortBuffer samples =
                ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN).asShortBuffer();
        Frame frame = new Frame(new short[Frames.SAMPLES], new short[Frames.SAMPLES]);
        for (int i = 0; i < Frames.SAMPLES; i++) {
            frame.caller()[i] = samples.get();
            frame.agent()[i] = samples.get();
        }
        return frame;
    }

    @Override
    public void close() throws IOException {
        audio.close();
    }

    public static void writeMono(List<short[]> frames, Path file) throws IOException {
        ByteBuffer bytes = ByteBuffer.allocate(frames.size() * Frames.SAMPLES * Short.BYTES)
                .order(ByteOrder.LITTLE_ENDIAN);
        frames.forEach(bytes.asShortBuffer()::put);
        try (AudioInputStream mono = new AudioInputStream(
                        new ByteArrayInputStream(bytes.array()), pcm(Frames.RATE, 1), bytes.capacity() / Short.BYTES);
                OutputStream out = Files.newOutputStream(file)) {
            AudioSystem.write(mono, AudioFileFormat.Type.WAVE, out);
        }
    }

    private static AudioFormat pcm(float rate, int channels) {
        return new AudioFormat(rate, Short.SIZE, channels, true, false);
    }
}
