package dev.redactor.media.files;

import dev.redactor.core.Frames;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Path;
import org.bytedeco.ffmpeg.avcodec.AVCodec;
import org.bytedeco.ffmpeg.avcodec.AVCodecContext;
import org.bytedeco.ffmpeg.avcodec.AVPacket;
import org.bytedeco.ffmpeg.avformat.AVFormatContext;
import org.bytedeco.ffmpeg.avformat.AVIOContext;
import org.bytedeco.ffmpeg.avutil.AVDictionary;
import org.bytedeco.ffmpeg.avutil.AVFrame;
import org.bytedeco.ffmpeg.global.avcodec;
import org.bytedeco.ffmpeg.global.avformat;
import org.bytedeco.ffmpeg.global.avutil;

/** Writes a WAV file a block at a time, with FFmpeg. It is whole only after {@link #finish}. */
public final class WavWriter implements Closeable {
    /** A plain WAV file holds 4 GiB. With half of that expected, room is left for the RF64 header. */
    private static final long LARGE_BYTES = Integer.MAX_VALUE;

    private final Path file;
    private final AVFormatContext container = new AVFormatContext(null);
    private final AVIOContext output = new AVIOContext(null);
    private final AVCodecContext codec;
    private final AVPacket packet = avcodec.av_packet_alloc();
    private final AVFrame own = avutil.av_frame_alloc();
    private long written;
    private boolean closed;

    WavWriter(Path file, Encoding encoding, int rate, int channels, double expectedSeconds) throws IOException {
        this.file = file;
        AVCodec encoder = avcodec.avcodec_find_encoder(encoding.codec());
        codec = avcodec.avcodec_alloc_context3(encoder)
                .sample_fmt(encoding.sampleFormat())
                .sample_rate(rate);
        avutil.av_channel_layout_default(codec.ch_layout(), channels);
        try {
            check(avcodec.avcodec_open2(codec, encoder, (AVDictionary) null));
            begin(expectedSeconds * codec.bit_rate() / Byte.SIZE > LARGE_BYTES);
        } catch (IOException e) {
            close();
            throw e;
        }
    }

    /** For 16-bit samples at 8 kHz. */
    public static WavWriter mono(Path file) throws IOException {
        return new WavWriter(file, Encoding.PCM_16, Frames.RATE, 1, 0);
    }

    /** Adds to a {@link #mono} file. */
    public void write(short[] samples) throws IOException {
        if (own.nb_samples() != samples.length) {
            avutil.av_frame_unref(own);
            own.format(codec.sample_fmt()).sample_rate(Frames.RATE).nb_samples(samples.length);
            avutil.av_channel_layout_default(own.ch_layout(), 1);
            check(avutil.av_frame_get_buffer(own, 0));
        }
        Ffmpeg.samples(own).asShortBuffer().put(samples);
        write(own);
    }

    void write(AVFrame block) throws IOException {
        if (block.nb_samples() > 0) {
            check(avcodec.avcodec_send_frame(codec, block.pts(written)));
            written += block.nb_samples();
            check(avcodec.avcodec_receive_packet(codec, packet)); // PCM gives one packet for each block.
            check(avformat.av_write_frame(container, packet));
        }
    }

    public void finish() throws IOException {
        check(avformat.av_write_trailer(container));
        closed = true;
        check(free());
    }

    @Override
    public void close() {
        if (!closed) {
            closed = true;
            free();
        }
    }

    private void begin(boolean large) throws IOException {
        check(avformat.avformat_alloc_output_context2(container, null, "wav", null));
        check(avcodec.avcodec_parameters_from_context(
                avformat.avformat_new_stream(container, null).codecpar(), codec));
        check(avformat.avio_open(output, Ffmpeg.url(file), avformat.AVIO_FLAG_WRITE));
        // Bit-exact leaves out the chunk that names the encoder, and buffering spares a system call for each block.
        container.pb(output).flags(AVFormatContext.AVFMT_FLAG_BITEXACT).flush_packets(0);
        check(avutil.av_opt_set(container.priv_data(), "rf64", large ? "auto" : "never", 0));
        check(avformat.avformat_write_header(container, (AVDictionary) null));
    }

    private int free() {
        avutil.av_frame_free(own);
        avcodec.av_packet_free(packet);
        avcodec.avcodec_free_context(codec);
        avformat.avformat_free_context(container);
        return avformat.avio_close(output);
    }

    private void check(int result) throws IOException {
        Ffmpeg.check(result, file);
    }
}
