package dev.redactor.media.rtp;

import dev.redactor.core.Frames;
import dev.redactor.media.dtmf.Keypad;
import dev.redactor.media.g711.G711;
import java.util.Queue;

/** The one continuous stream that the agent receives. It counts from 0, and a {@link Sender} gives it its identity. */
public final class OutgoingStream {
    /** A key is sent as five frames down, its end three times (RFC 4733, section 2.5.1.4), and a rest. */
    private static final int KEY_DOWN_FRAMES = 5;

    private static final int KEY_SENT_FRAMES = KEY_DOWN_FRAMES + 2;
    private static final int KEY_PERIOD_FRAMES = KEY_SENT_FRAMES + 4;
    private static final int KEY_END = 0x80;
    private static final int KEY_VOLUME = 10;

    private final Queue<Character> keys;
    private int sequence;
    private int timestamp;
    private boolean resuming = true;
    private int keyFrame;

    public OutgoingStream(Queue<Character> keys) {
        this.keys = keys;
    }

    /** The packet for the next 20 ms. {@code eventType} is the agent's payload type for keys, or -1. */
    public RtpPacket next(short[] samples, G711 codec, int eventType) {
        Character key = keys.peek();
        RtpPacket packet = key != null && eventType >= 0 && keyFrame < KEY_SENT_FRAMES
                ? event(key, eventType)
                : new RtpPacket(codec.payloadType(), resuming, sequence, timestamp, 0, codec.encode(samples));
        if (key != null && ++keyFrame == KEY_PERIOD_FRAMES) {
            keys.remove();
            keyFrame = 0;
        }
        resuming = false;
        sequence = (sequence + 1) & 0xFFFF;
        timestamp += Frames.SAMPLES;
        return packet;
    }

    /** Lets 20 ms pass with nothing sent, as on hold. */
    public void rest() {
        resuming = true;
        timestamp += Frames.SAMPLES;
    }

    private RtpPacket event(char key, int eventType) {
        int duration = Math.min(keyFrame + 1, KEY_DOWN_FRAMES) * Frames.SAMPLES;
        int flags = KEY_VOLUME | (keyFrame + 1 >= KEY_DOWN_FRAMES ? KEY_END : 0);
        byte[] payload = {(byte) Keypad.EVENT_KEYS.indexOf(key), (byte) flags, (byte) (duration >> 8), (byte) duration};
        return new RtpPacket(eventType, keyFrame == 0, sequence, timestamp - keyFrame * Frames.SAMPLES, 0, payload);
    }
}
