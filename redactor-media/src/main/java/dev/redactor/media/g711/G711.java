package dev.redactor.media.g711;

import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** The two codecs that Redactor can listen to. Decoding and encoding again gives the same samples. */
public enum G711 {
    PCMU(0),
    PCMA(8);

    private static final short[][] SAMPLES = new short[2][256];
    private static final byte[][] CODES = new byte[2][1 << 16];

    static {
        for (G711 codec : values()) {
            codec.fillTables();
        }
    }

    private final int payloadType;

    G711(int payloadType) {
        this.payloadType = payloadType;
    }

    public static @Nullable G711 ofPayloadType(int payloadType) {
        return payloadType == PCMU.payloadType ? PCMU : payloadType == PCMA.payloadType ? PCMA : null;
    }

    public int payloadType() {
        return payloadType;
    }

    public short[] decode(byte[] codes) {
        short[] samples = new short[codes.length];
        for (int i = 0; i < samples.length; i++) {
            samples[i] = SAMPLES[table()][codes[i] & 0xFF];
        }
        return samples;
    }

    public byte[] encode(short[] samples) {
        byte[] codes = new byte[samples.length];
        for (int i = 0; i < codes.length; i++) {
            codes[i] = CODES[table()][samples[i] & 0xFFFF];
        }
        return codes;
    }

    private int table() {
        return this == PCMU ? 0 : 1;
    }

    private void fillTables() {
        TreeMap<Integer, Byte> levels = new TreeMap<>();
        for (int code = 0; code < 256; code++) {
            int level = this == PCMU ? expandMuLaw(~code) : expandALaw(code ^ 0x55);
            SAMPLES[table()][code] = (short) level;
            levels.put(level, (byte) code);
        }
        int sample = Short.MIN_VALUE;
        for (Map.Entry<Integer, Byte> level : levels.entrySet()) {
            Integer above = levels.higherKey(level.getKey());
            int last = above == null ? Short.MAX_VALUE : Math.floorDiv(level.getKey() + above, 2);
            while (sample <= last) {
                CODES[table()][sample++ & 0xFFFF] = level.getValue();
            }
        }
    }

    private static int expandMuLaw(int bits) {
        int size = ((((bits & 15) << 3) + 0x84) << ((bits >> 4) & 7)) - 0x84;
        return (bits & 0x80) == 0 ? size : -size;
    }

    private static int expandALaw(int bits) {
        int segment = (bits >> 4) & 7;
        int size = segment == 0 ? ((bits & 15) << 4) + 8 : (((bits & 15) << 4) + 0x108) << (segment - 1);
        return (bits & 0x80) == 0 ? -size : size;
    }
}
