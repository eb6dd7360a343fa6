package dev.redactor.media.files;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import org.bytedeco.ffmpeg.avutil.AVFrame;
import org.bytedeco.ffmpeg.global.avutil;

/** What every use of FFmpeg's libraries shares. */
final class Ffmpeg {
    static {
        avutil.av_log_set_level(avutil.AV_LOG_QUIET);
    }

    private Ffmpeg() {}

    /** With its scheme, so that no file's name is taken for a network address. */
    static String url(Path file) {
        return "file:" + file.toAbsolutePath();
    }

    /** Passes on a result that is no error. */
    static int check(int result, Path file) throws IOException {
        if (result < 0) {
            byte[] reason = new byte[avutil.AV_ERROR_MAX_STRING_SIZE];
            avutil.av_strerror(result, reason, reason.length);
            throw new IOException(file + ": " + new String(reason, UTF_8).trim());
        }
        return result;
    }

    /** The frame's own memory. Its channels must be interleaved. */
    static ByteBuffer samples(AVFrame frame) {
        long bytes = (long) frame.nb_samples()
                * frame.ch_layout().nb_channels()
                * avutil.av_get_bytes_per_sample(frame.format());
        return bytes == 0
                ? ByteBuffer.allocate(0)
                : frame.data(0).capacity(bytes).asByteBuffer();
    }
}
