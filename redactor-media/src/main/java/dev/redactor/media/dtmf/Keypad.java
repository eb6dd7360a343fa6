package dev.redactor.media.dtmf;

import dev.redactor.core.CallerFrame;
import dev.redactor.core.Frames;
import dev.redactor.media.rtp.RtpPacket;
import java.util.ArrayDeque;
import java.util.Queue;

/** Marks the caller's frames with keypad presses, whether they come as tones, as RFC 4733 events, or as both. */
public final class Keypad {
    /** In the order of their event codes. */
    public static final String EVENT_KEYS = "0123456789*#ABCD";

    private static final int HALF = Frames.SAMPLES / 2;
    /** Windows overlap by half, so three span 40 ms: the shortest key that Q.24 says must be recognised. */
    private static final int WINDOWS_TO_PRESS = 3;
    /** A shorter break is a lost packet or a codec's artefact, and no second press. */
    private static final int WINDOWS_TO_RELEASE = 4;
    /** A tone and an event for the same key this close together are one press. */
    private static final int SAME_PRESS = Frames.ofMs(160);
    /** An event that is never ended counts as down for this long after its last packet. */
    private static final int EVENT_HOLD = Frames.ofMs(80);

    /** From a speakerphone a key rings on in the room, for this long and with less than this share of its energy. */
    private static final int ECHO_LIFE = Frames.ofMs(400);

    private static final double ECHO_SHARE = 0.1;
    private static final int EVENT_BYTES = 4;

    private final Tones tones = new Tones();
    private final short[] recent = new short[HALF + Frames.SAMPLES];
    private final Queue<Character> presses = new ArrayDeque<>();
    private int frame;

    private char sounding;
    private int soundingWindows;
    private int silentWindows;
    private char toneKey;
    private double toneEnergy;
    private int toneSeenAt = -SAME_PRESS;

    private char eventKey;
    private int eventSsrc;
    private int eventTimestamp;
    private int eventDuration;
    private boolean eventEnded;
    private int eventSeenAt = -SAME_PRESS;

    public void event(RtpPacket packet) {
        byte[] payload = packet.payload();
        if (payload.length < EVENT_BYTES || (payload[0] & 0xFF) >= EVENT_KEYS.length()) {
            return;
        }
        char key = EVENT_KEYS.charAt(payload[0]);
        boolean end = payload[1] < 0;
        int duration = ((payload[2] & 0xFF) << 8) | (payload[3] & 0xFF);
        int later = packet.timestamp() - eventTimestamp;
        boolean sameStream = eventKey != CallerFrame.NO_KEY && packet.ssrc() == eventSsrc;
        if (sameStream && later < 0 && later > -Frames.RATE) {
            return; // A straggler from an earlier key.
        }
        // Some senders step the timestamp within one key, while its duration goes on growing.
        boolean stepped =
                !packet.marker() && (eventEnded ? end && duration == eventDuration : duration >= eventDuration);
        boolean samePress =
                sameStream && key == eventKey && (later == 0 || (stepped && frame - eventSeenAt < EVENT_HOLD));
        if (!samePress && !(key == toneKey && frame - toneSeenAt < SAME_PRESS)) {
            press(key);
        }
        eventEnded = end || (samePress && eventEnded);
        eventKey = key;
        eventSsrc = packet.ssrc();
        eventTimestamp = packet.timestamp();
        eventDuration = duration;
        eventSeenAt = frame;
    }

    public CallerFrame mark(short[] samples, long arrivedMs) {
        System.arraycopy(recent, Frames.SAMPLES, recent, 0, HALF);
        System.arraycopy(samples, 0, recent, HALF, Frames.SAMPLES);
        boolean toneDown = listen(0);
        toneDown |= listen(HALF);
        boolean eventDown = frame++ - eventSeenAt < EVENT_HOLD;
        Character pressed = presses.poll();
        return new CallerFrame(
                samples,
                arrivedMs,
                toneDown || eventDown || pressed != null,
                pressed == null ? CallerFrame.NO_KEY : pressed);
    }

    /** Whether a key or its echo sounds in the window that starts here. An echo is masked, but is no press. */
    private boolean listen(int start) {
        char key = tones.keyIn(recent, start);
        double energy = 0;
        for (int i = start; key != CallerFrame.NO_KEY && i < start + Frames.SAMPLES; i++) {
            energy += recent[i] * recent[i];
        }
        boolean echo = key == toneKey && frame - toneSeenAt < ECHO_LIFE && energy < ECHO_SHARE * toneEnergy;
        if (key != CallerFrame.NO_KEY && !echo) {
            toneEnergy = soundingWindows == 0 || key != sounding ? energy : Math.max(toneEnergy, energy);
        }
        return hear(echo ? CallerFrame.NO_KEY : key) || (echo && key != CallerFrame.NO_KEY);
    }

    /** Whether a key is down in this window. */
    private boolean hear(char key) {
        if (key == CallerFrame.NO_KEY) {
            soundingWindows =
                    ++silentWindows >= WINDOWS_TO_RELEASE || soundingWindows < WINDOWS_TO_PRESS ? 0 : soundingWindows;
            return false;
        }
        soundingWindows = key == sounding ? soundingWindows + 1 : 1;
        silentWindows = 0;
        sounding = key;
        if (soundingWindows == WINDOWS_TO_PRESS && !(key == eventKey && frame - eventSeenAt < SAME_PRESS)) {
            press(key);
        }
        if (soundingWindows >= WINDOWS_TO_PRESS) {
            toneKey = key;
            toneSeenAt = frame;
        }
        return soundingWindows >= WINDOWS_TO_PRESS;
    }

    private void press(char key) {
        if (presses.size() < EVENT_KEYS.length()) {
            presses.add(key);
        }
    }
}
