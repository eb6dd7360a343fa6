package dev.redactor.server.demo;

import dev.redactor.core.Frames;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.util.function.IntBinaryOperator;
import javax.sound.sampled.AudioFileFormat;
import javax.sound.sampled.AudioFormat;
import javax.sound.sampled.AudioInputStream;
import javax.sound.sampled.AudioSystem;

/** WAV files that stay in memory, since they may hold a caller's secrets. */
public final class Wav {
    private Wav() {}

    /** {@code samples} gives each one from its channel and its position. */
    public static byte[] of(int channels, int frames, IntBinaryOperator samples) {
        int length = frames * Frames.SAMPLES;
        ByteBuffer pcm = ByteBuffer.allocate(channels * length * Short.BYTES);
        for (int i = 0; i < channels * length; i++) {
            int sample = samples.applyAsInt(i % channels, i / channels);
            pcm.putShort((short) Math.max(Short.MIN_VALUE, Math.min(Short.MAX_VALUE, sample)));
        }
        AudioFormat format = new AudioFormat(Frames.RATE, Short.SIZE, channels, true, true);
        ByteArrayOutputStream file = new ByteArrayOutputStream();
        try (AudioInputStream audio = new AudioInputStream(new ByteArrayInputStream(pcm.array()), format, length)) {
            AudioSystem.write(audio, AudioFileFormat.Type.WAVE, file);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return file.toByteArray();
    }
}
