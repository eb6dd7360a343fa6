package dev.redactor.media.srtp;

import java.nio.ByteBuffer;
import java.security.GeneralSecurityException;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.logging.Level;
import java.util.logging.Logger;
import org.jitsi.srtp.SrtcpCryptoContext;
import org.jitsi.srtp.SrtpContextFactory;
import org.jitsi.srtp.SrtpCryptoContext;
import org.jitsi.srtp.SrtpErrorStatus;
import org.jitsi.srtp.crypto.Aes;
import org.jitsi.utils.logging2.LoggerImpl;
import org.jspecify.annotations.Nullable;

/** One direction of a leg under one key. Each SSRC has its own rollover counter and replay window (RFC 3711). */
public final class Srtp {
    private static final int RTP_SSRC_AT = 8;
    private static final int RTCP_SSRC_AT = 4;
    /** Forgetting a source would let its packets be replayed, so further ones are refused instead. */
    private static final int MOST_SOURCES = 256;

    /** The library's notes on its choice of ciphers would bypass our log's format. */
    private static final Logger LIBRARY_LOG = Logger.getLogger("org.jitsi");

    private record Source(SrtpCryptoContext rtp, SrtcpCryptoContext rtcp) {}

    private static boolean warm;

    private final boolean sending;
    private final SrtpContextFactory contexts;
    private final Map<Integer, Source> sources = new HashMap<>();

    private Srtp(Crypto crypto, boolean sending) {
        this.sending = sending;
        Suite suite = crypto.suite();
        byte[] key = crypto.keyAndSalt();
        contexts = new SrtpContextFactory(
                sending,
                Arrays.copyOf(key, suite.keyBytes),
                Arrays.copyOfRange(key, suite.keyBytes, key.length),
                suite.policy(false),
                suite.policy(true),
                new LoggerImpl(Srtp.class.getName(), Level.OFF));
    }

    /** The first use of a cipher is slow, and on a network thread it would stall every call there. */
    public static synchronized void warmUp() {
        if (warm) {
            return;
        }
        LIBRARY_LOG.setUseParentHandlers(false);
        // Left to itself, the library benchmarks each of its AES providers.
        Aes.setFactoryClassName("OpenSSL");
        for (Suite suite : Suite.values()) {
            new Srtp(Crypto.random(suite), true).transform(new byte[RTP_SSRC_AT + Integer.BYTES], false);
        }
        warm = true;
    }

    public static Srtp encrypting(Crypto ours) {
        warmUp();
        return new Srtp(ours, true);
    }

    public static Srtp decrypting(Crypto theirs) {
        warmUp();
        return new Srtp(theirs, false);
    }

    /** The packet encrypted or decrypted; null for one that is malformed, forged or replayed. */
    public byte @Nullable [] transform(byte[] packet, boolean rtcp) {
        try {
            int ssrc = ByteBuffer.wrap(packet).getInt(rtcp ? RTCP_SSRC_AT : RTP_SSRC_AT);
            Source source = sources.get(ssrc);
            if (source == null) {
                if (sources.size() >= MOST_SOURCES) {
                    return null;
                }
                source = new Source(contexts.deriveContext(ssrc, 0), contexts.deriveControlContext(ssrc));
            }
            PacketBytes bytes = new PacketBytes(packet);
            if (transform(source, bytes, rtcp) != SrtpErrorStatus.OK) {
                return null;
            }
            sources.put(ssrc, source);
            return bytes.bytes();
        } catch (GeneralSecurityException | IndexOutOfBoundsException | IllegalArgumentException malformed) {
            return null;
        }
    }

    private SrtpErrorStatus transform(Source source, PacketBytes bytes, boolean rtcp) throws GeneralSecurityException {
        if (rtcp) {
            return sending
                    ? source.rtcp().transformPacket(bytes)
                    : source.rtcp().reverseTransformPacket(bytes);
        }
        return sending ? source.rtp().transformPacket(bytes) : source.rtp().reverseTransformPacket(bytes, false);
    }
}
