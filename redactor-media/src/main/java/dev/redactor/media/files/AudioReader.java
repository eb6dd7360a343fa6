package dev.redactor.media.files;

import dev.redactor.core.BadInputException;
import dev.redactor.core.Frames;
import java.io.IOException;
import java.nio.ShortBuffer;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.bytedeco.ffmpeg.avcodec.AVCodec;
import org.bytedeco.ffmpeg.avcodec.AVCodecContext;
import org.bytedeco.ffmpeg.avcodec.AVPacket;
import org.bytedeco.ffmpeg.avformat.AVFormatContext;
import org.bytedeco.ffmpeg.avutil.AVDictionary;
import org.bytedeco.ffmpeg.avutil.AVFrame;
import org.bytedeco.ffmpeg.global.avcodec;
import org.bytedeco.ffmpeg.global.avformat;
import org.bytedeco.ffmpeg.global.avutil;
import org.bytedeco.ffmpeg.global.swresample;
import org.bytedeco.ffmpeg.swresample.SwrContext;
import org.bytedeco.javacpp.PointerPointer;
import org.jspecify.annotations.Nullable;

/** Decodes an audio file a block at a time, with FFmpeg. */
final class AudioReader implements Recording.Source {
    /** FFmpeg also knows playlists, which would have it open whatever they name. */
    private static final String CONTAINERS = "wav,w64,au,aiff,flac,mp3";

    private static final int HIGHEST_RATE = 192_000;

    private final Path file;
    private final AVFormatContext container = new AVFormatContext(null);
    private final AVCodecContext codec = avcodec.avcodec_alloc_context3(null);
    private final AVPacket packet = avcodec.av_packet_alloc();
    private final AVFrame decoded = avutil.av_frame_alloc();
    private final AVFrame converted = avutil.av_frame_alloc();
    private final SwrContext converter = swresample.swr_alloc();
    private int stream;
    private int rate;
    private int channels;
    private long samples;
    private boolean damaged;
    private boolean ended;
    private boolean closed;

    AudioReader(Path file) throws IOException {
        this.file = file;
        try {
            open();
        } catch (IOException | RuntimeException e) {
            close();
            throw e;
        }
    }

    int rate() {
        return rate;
    }

    @Override
    public int channels() {
        return channels;
    }

    Encoding encoding() {
        return Encoding.keeping(codec);
    }

    /** An estimate from the header, or 0. */
    double seconds() {
        return Math.max(0, (double) container.duration() / avutil.AV_TIME_BASE);
    }

    @Override
    public @Nullable ShortBuffer nextBlock() throws IOException {
        AVFrame block = next(avutil.AV_SAMPLE_FMT_S16, Frames.RATE);
        return block == null ? null : Ffmpeg.samples(block).asShortBuffer();
    }

    /** The next block, which lasts until the next call, or null at the end. Every call must ask for the same form. */
    @Nullable
    AVFrame next(int sampleFormat, int wantedRate) throws IOException {
        if (ended) {
            return null;
        }
        ended = !decode();
        if (samples == 0) {
            throw new BadInputException(file + ": it holds no audio");
        }
        avutil.av_frame_unref(converted);
        avutil.av_channel_layout_default(converted.ch_layout(), channels);
        converted.format(sampleFormat).sample_rate(wantedRate);
        if (swresample.swr_convert_frame(converter, converted, ended ? null : decoded) < 0) {
            throw new BadInputException(file + ": its format changes after " + samples / rate + " s");
        }
        return converted;
    }

    @Override
    public void close() {
        if (!closed) {
            closed = true;
            swresample.swr_free(converter);
            avutil.av_frame_free(converted);
            avutil.av_frame_free(decoded);
            avcodec.av_packet_free(packet);
            avcodec.avcodec_free_context(codec);
            avformat.avformat_close_input(container);
        }
    }

    private void open() throws IOException {
        if (!Files.isReadable(file.toRealPath())) {
            throw new AccessDeniedException(file.toString());
        }
        AVDictionary options = new AVDictionary(null);
        avutil.av_dict_set(options, "format_whitelist", CONTAINERS, 0);
        int opened = avformat.avformat_open_input(container, Ffmpeg.url(file), null, options);
        avutil.av_dict_free(options);
        expectAudio(opened);
        expectAudio(avformat.avformat_find_stream_info(container, (PointerPointer<?>) null));
        AVCodec decoder = new AVCodec(null);
        stream = expectAudio(avformat.av_find_best_stream(container, avutil.AVMEDIA_TYPE_AUDIO, -1, -1, decoder, 0));
        expectAudio(avcodec.avcodec_parameters_to_context(
                codec, container.streams(stream).codecpar()));
        expectAudio(avcodec.avcodec_open2(codec, decoder, (AVDictionary) null));
        rate = codec.sample_rate();
        channels = codec.ch_layout().nb_channels();
        expectAudio(channels - 1);
        if (channels > 2) {
            throw new BadInputException(file + ": one or two channels are needed, and it has " + channels);
        }
        if (rate < Frames.RATE || rate > HIGHEST_RATE) {
            throw new BadInputException(file + ": its rate is " + rate + " Hz, and 8 to 192 kHz is needed");
        }
    }

    private int expectAudio(int result) {
        if (result < 0) {
            throw new BadInputException(file + ": not a WAV, FLAC or MP3 recording");
        }
        return result;
    }

    /** False at the end. A broken last packet is a recorder that was stopped; one with audio after it is damage. */
    private boolean decode() throws IOException {
        for (int result; (result = avcodec.avcodec_receive_frame(codec, decoded)) < 0; ) {
            if (result == avutil.AVERROR_EOF) {
                return false;
            }
            damaged |= result != avutil.AVERROR_EAGAIN();
            damaged |= !sendPacket();
        }
        if (damaged) {
            throw new BadInputException(file + ": it is damaged after " + samples / rate + " s");
        }
        // Whatever loudspeakers the header names, channels keep their order and are never mixed.
        avutil.av_channel_layout_default(
                decoded.ch_layout(), decoded.ch_layout().nb_channels());
        samples += decoded.nb_samples();
        return true;
    }

    private boolean sendPacket() throws IOException {
        int result = avformat.av_read_frame(container, packet);
        if (result == avutil.AVERROR_EOF) {
            return avcodec.avcodec_send_packet(codec, null) >= 0;
        }
        Ffmpeg.check(result, file);
        boolean taken = packet.stream_index() != stream || avcodec.avcodec_send_packet(codec, packet) >= 0;
        avcodec.av_packet_unref(packet);
        return taken;
    }
}
