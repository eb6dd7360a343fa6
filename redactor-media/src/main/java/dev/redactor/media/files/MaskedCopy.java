package dev.redactor.media.files;

import dev.redactor.core.Frames;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import org.bytedeco.ffmpeg.avutil.AVFrame;

/** Copies a recording to a WAV file at its own rate and depth, with some frames replaced. Its tags are left behind. */
public final class MaskedCopy {
    private static final int BEEP_HZ = 400;
    /** About -27 dBFS: softer than speech. */
    private static final double BEEP_LEVEL = 0.045;

    public enum Sound {
        ORIGINAL,
        BEEP,
        SILENCE
    }

    /** What each 20 ms frame of each channel is to hold. */
    public interface Plan {
        Sound at(int channel, int frame);
    }

    private MaskedCopy() {}

    public static void write(Path recording, Plan plan, Path copy) throws IOException {
        try (AudioReader reader = new AudioReader(recording);
                WavWriter writer =
                        new WavWriter(copy, reader.encoding(), reader.rate(), reader.channels(), reader.seconds())) {
            Encoding encoding = reader.encoding();
            long position = 0;
            for (AVFrame block; (block = reader.next(encoding.sampleFormat(), reader.rate())) != null; ) {
                for (int channel = 0; channel < reader.channels(); channel++) {
                    mask(block, channel, position, plan, encoding);
                }
                position += block.nb_samples();
                writer.write(block);
            }
            writer.finish();
        }
    }

    private static void mask(AVFrame block, int channel, long first, Plan plan, Encoding encoding) {
        ByteBuffer samples = Ffmpeg.samples(block);
        int rate = block.sample_rate();
        int channels = block.ch_layout().nb_channels();
        long framesASecond = Frames.ofMs(1000);
        long end = first + block.nb_samples();
        for (long at = first; at < end; ) {
            long frame = at * framesASecond / rate;
            long frameEnd = Math.min(end, ((frame + 1) * rate + framesASecond - 1) / framesASecond);
            Sound sound = plan.at(channel, (int) frame);
            for (; sound != Sound.ORIGINAL && at < frameEnd; at++) {
                double level =
                        sound == Sound.BEEP ? BEEP_LEVEL * Math.sin(2 * Math.PI * BEEP_HZ * (at % rate) / rate) : 0;
                encoding.put(samples, (int) (at - first) * channels + channel, level);
            }
            at = frameEnd;
        }
    }
}
