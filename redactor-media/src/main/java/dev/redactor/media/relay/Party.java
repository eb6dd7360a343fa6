package dev.redactor.media.relay;

import dev.redactor.media.rtp.Sender;
import dev.redactor.media.sdp.Endpoint;
import dev.redactor.media.srtp.Crypto;
import dev.redactor.media.srtp.Srtp;
import java.net.InetAddress;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** What was agreed with one party. A new agreement carries over whatever it leaves unchanged. */
record Party(Endpoint endpoint, Latch rtp, Latch rtcp, Sender sender, @Nullable Srtp in, @Nullable Srtp out) {
    static Party agreed(
            Endpoint endpoint, @Nullable InetAddress sipSource, @Nullable Crypto ours, @Nullable Party before) {
        Crypto theirs = endpoint.crypto();
        Latch rtp = new Latch(endpoint.address(), sipSource);
        Latch rtcp = new Latch(endpoint.rtcpAddress(), sipSource);
        Srtp in = theirs == null ? null : Srtp.decrypting(theirs);
        Srtp out = ours == null ? null : Srtp.encrypting(ours);
        if (before == null) {
            return new Party(endpoint, rtp, rtcp, new Sender(), in, out);
        }
        boolean stays = !endpoint.hasAddress() || before.rtp.signalled.equals(rtp.signalled);
        boolean sameKey = Objects.equals(keyOf(before.endpoint), keyOf(endpoint));
        // A new SRTP receiver does not know our rollover counter, so it gets a new SSRC, whose counter is 0.
        boolean continues = sameKey && (stays || theirs == null);
        return new Party(
                endpoint,
                stays ? before.rtp : rtp,
                before.rtcp.signalled.equals(rtcp.signalled) ? before.rtcp : rtcp,
                continues ? before.sender : new Sender(),
                sameKey ? before.in : in,
                continues ? before.out : out);
    }

    byte @Nullable [] decrypt(byte[] packet, boolean isRtcp) {
        return in == null ? packet : in.transform(packet, isRtcp);
    }

    byte @Nullable [] encrypt(byte[] packet, boolean isRtcp) {
        return out == null ? packet : out.transform(packet, isRtcp);
    }

    private static @Nullable String keyOf(Endpoint endpoint) {
        Crypto crypto = endpoint.crypto();
        return crypto == null ? null : crypto.suite() + crypto.key();
    }
}
