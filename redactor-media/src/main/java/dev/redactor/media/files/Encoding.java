package dev.redactor.media.files;

import java.nio.ByteBuffer;
import org.bytedeco.ffmpeg.avcodec.AVCodecContext;
import org.bytedeco.ffmpeg.global.avcodec;
import org.bytedeco.ffmpeg.global.avutil;

/** How a WAV file stores samples, and the form in which its encoder takes them. */
record Encoding(int codec, int sampleFormat) {
    static final Encoding PCM_16 = new Encoding(avcodec.AV_CODEC_ID_PCM_S16LE, avutil.AV_SAMPLE_FMT_S16);

    private static final int STUDIO_BITS = 24;

    /** The one that holds the source's samples unchanged. A lossy source has no exact samples, and gets 16 bits. */
    static Encoding keeping(AVCodecContext source) {
        int codec = source.codec_id();
        int format = avutil.av_get_packed_sample_fmt(source.sample_fmt());
        if (codec == avcodec.AV_CODEC_ID_PCM_MULAW || codec == avcodec.AV_CODEC_ID_PCM_ALAW) {
            return new Encoding(codec, format);
        }
        if (avcodec.av_get_exact_bits_per_sample(codec) == 0 && codec != avcodec.AV_CODEC_ID_FLAC) {
            return PCM_16;
        }
        return switch (format) {
            case avutil.AV_SAMPLE_FMT_S32 ->
                new Encoding(
                        source.bits_per_raw_sample() == STUDIO_BITS
                                ? avcodec.AV_CODEC_ID_PCM_S24LE
                                : avcodec.AV_CODEC_ID_PCM_S32LE,
                        format);
            case avutil.AV_SAMPLE_FMT_FLT -> new Encoding(avcodec.AV_CODEC_ID_PCM_F32LE, format);
            case avutil.AV_SAMPLE_FMT_DBL -> new Encoding(avcodec.AV_CODEC_ID_PCM_F64LE, format);
            default -> PCM_16;
        };
    }

    /** Sets a sample to a level between -1 and 1. */
    void put(ByteBuffer samples, int index, double level) {
        switch (sampleFormat) {
            case avutil.AV_SAMPLE_FMT_S32 -> samples.putInt(index * Integer.BYTES, (int) (level * Integer.MAX_VALUE));
            case avutil.AV_SAMPLE_FMT_FLT -> samples.putFloat(index * Float.BYTES, (float) level);
            case avutil.AV_SAMPLE_FMT_DBL -> samples.putDouble(index * Double.BYTES, level);
            default -> samples.putShort(index * Short.BYTES, (short) (level * Short.MAX_VALUE));
        }
    }
}
