package dev.redactor.server.control;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.dampcake.bencode.Bencode;
import com.dampcake.bencode.BencodeException;
import com.dampcake.bencode.Type;
import dev.redactor.core.BadInputException;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A datagram of rtpengine's control protocol: a cookie, a space and a bencoded dictionary. */
public record ControlMessage(String cookie, byte[] body) {
    public static final int LARGEST = 65535;

    private static final Bencode BENCODE = new Bencode(UTF_8);
    private static final int LONGEST_COOKIE = 256;
    /** Real messages nest three deep. */
    private static final int DEEPEST = 16;

    public static ControlMessage of(String cookie, Map<String, ?> fields) {
        return new ControlMessage(cookie, BENCODE.encode(fields));
    }

    /** Null when there is no cookie to answer to. */
    public static @Nullable ControlMessage parse(byte[] datagram) {
        int space = new String(datagram, 0, Math.min(datagram.length, LONGEST_COOKIE), ISO_8859_1).indexOf(' ');
        return space <= 0
                ? null
                : new ControlMessage(
                        new String(datagram, 0, space, ISO_8859_1),
                        Arrays.copyOfRange(datagram, space + 1, datagram.length));
    }

    public Map<String, Object> fields() {
        try {
            checkLimits();
            return BENCODE.decode(body, Type.DICTIONARY);
        } catch (BencodeException e) {
            throw new BadInputException("the message is not a bencoded dictionary", e);
        }
    }

    public byte[] bytes() {
        byte[] head = (cookie + " ").getBytes(ISO_8859_1);
        return ByteBuffer.allocate(head.length + body.length)
                .put(head)
                .put(body)
                .array();
    }

    /** The decoder trusts each stated length and recurses without limit, so both are checked before it runs. */
    private void checkLimits() {
        int depth = 0;
        long length = 0;
        boolean inInteger = false;
        for (int at = 0; at < body.length; at++) {
            char symbol = (char) body[at];
            if (inInteger || symbol == 'i') {
                inInteger = symbol != 'e';
            } else if (symbol >= '0' && symbol <= '9') {
                length = 10 * length + symbol - '0';
            } else if (symbol == ':') {
                at += (int) length;
                length = 0;
            } else {
                depth += symbol == 'e' ? -1 : 1;
            }
            if (depth > DEEPEST || length > body.length) {
                throw new BadInputException("the message nests too deeply, or states a length past its end");
            }
        }
    }
}
