package dev.redactor.media.files;

import dev.redactor.core.Frames;
import dev.redactor.core.Side;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ShortBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A recording, read a frame at a time at 8 kHz. All of a mono recording counts as the caller, who is masked. */
public final class Recording implements AutoCloseable {
    private static final Pattern AUDIO_NAME = Pattern.compile("(?is)[^.].*\\.(wave?|w64|au|aiff?|flac|mp3)");

    public record Frame(short[] caller, short[] agent) {
        public short[] of(Side side) {
            return side == Side.CALLER ? caller : agent;
        }
    }

    /** Interleaved 16-bit samples at 8 kHz. */
    interface Source extends Closeable {
        int channels();

        /** It lasts until the next call. Null at the end. */
        @Nullable
        ShortBuffer nextBlock() throws IOException;
    }

    private final Source audio;
    private final Side firstChannel;
    private ShortBuffer block = ShortBuffer.allocate(0);

    /** Takes over the stream, which holds a short WAV file at 8 kHz. Users' files go through {@link #open}. */
    public Recording(InputStream bytes, String name) throws IOException {
        this(new BundledAudio(bytes, name), Side.CALLER);
    }

    private Recording(Source audio, Side firstChannel) {
        this.audio = audio;
        this.firstChannel = audio.channels() == 1 ? Side.CALLER : firstChannel;
    }

    /** The first channel is the caller. */
    public static Recording open(Path file) throws IOException {
        return open(file, Side.CALLER);
    }

    public static Recording open(Path file, Side firstChannel) throws IOException {
        return new Recording(new AudioReader(file), firstChannel);
    }

    public static boolean isAudio(Path file) {
        return AUDIO_NAME.matcher(file.getFileName().toString()).matches() && !Files.isDirectory(file);
    }

    /** Who is on each channel, in the file's order. */
    public List<Side> channels() {
        return List.of(firstChannel, firstChannel.other()).subList(0, audio.channels());
    }

    /** Null at the end. A last partial frame is filled with silence. */
    public @Nullable Frame next() throws IOException {
        if (!hasSamples()) {
            return null;
        }
        Frame frame = new Frame(new short[Frames.SAMPLES], new short[Frames.SAMPLES]);
        short[] first = frame.of(firstChannel);
        short[] second = frame.of(firstChannel.other());
        for (int i = 0; i < Frames.SAMPLES && hasSamples(); i++) {
            first[i] = block.get();
            second[i] = audio.channels() == 1 ? 0 : block.get();
        }
        return frame;
    }

    @Override
    public void close() throws IOException {
        block = ShortBuffer.allocate(0);
        audio.close();
    }

    public static void writeMono(List<short[]> frames, Path file) throws IOException {
        try (WavWriter writer = WavWriter.mono(file)) {
            for (short[] frame : frames) {
                writer.write(frame);
            }
            writer.finish();
        }
    }

    private boolean hasSamples() throws IOException {
        while (!block.hasRemaining()) {
            ShortBuffer decoded = audio.nextBlock();
            if (decoded == null) {
                return false;
            }
            block = decoded;
        }
        return true;
    }
}
