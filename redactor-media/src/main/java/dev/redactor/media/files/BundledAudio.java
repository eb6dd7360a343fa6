package dev.redactor.media.files;

import dev.redactor.core.BadInputException;
import dev.redactor.core.Frames;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.ShortBuffer;
import javax.sound.sampled.AudioFormat;
import javax.sound.sampled.AudioInputStream;
import javax.sound.sampled.AudioSystem;
import javax.sound.sampled.UnsupportedAudioFileException;
import org.jspecify.annotations.Nullable;

/** A call that ships with Redactor. The JDK reads it, so that a live node's self-test loads no native decoder. */
final class BundledAudio implements Recording.Source {
    private static final int BLOCK_BYTES = 1 << 13;

    private final AudioInputStream audio;

    BundledAudio(InputStream bytes, String name) throws IOException {
        try {
            AudioInputStream source = AudioSystem.getAudioInputStream(new BufferedInputStream(bytes));
            int channels = source.getFormat().getChannels();
            audio = AudioSystem.getAudioInputStream(
                    new AudioFormat(Frames.RATE, Short.SIZE, channels, true, true), source);
        } catch (UnsupportedAudioFileException | IllegalArgumentException e) {
            bytes.close();
            throw new BadInputException(name + ": not a WAV file at 8 kHz", e);
        }
    }

    @Override
    public int channels() {
        return audio.getFormat().getChannels();
    }

    @Override
    public @Nullable ShortBuffer nextBlock() throws IOException {
        byte[] block = audio.readNBytes(BLOCK_BYTES);
        return block.length == 0 ? null : ByteBuffer.wrap(block).asShortBuffer();
    }

    @Override
    public void close() throws IOException {
        audio.close();
    }
}
