package dev.redactor.media.relay;

import java.net.InetAddress;
import java.net.InetSocketAddress;
import org.jspecify.annotations.Nullable;

/**
 * Where one party's packets really come from, and so where ours go. The signalled address always wins. Behind NAT,
 * another port of the party's host is taken if it comes first; after that no other source is heard.
 */
final class Latch {
    final InetSocketAddress signalled;
    private final @Nullable InetAddress sipSource;
    private @Nullable InetSocketAddress latched;

    /** {@code sipSource} is where the party's SIP came from: behind NAT, so does its media. */
    Latch(InetSocketAddress signalled, @Nullable InetAddress sipSource) {
        this.signalled = signalled;
        this.sipSource = sipSource;
    }

    boolean admits(InetSocketAddress source) {
        InetAddress host = source.getAddress();
        return source.equals(signalled)
                || source.equals(latched)
                || (latched == null && (host.equals(signalled.getAddress()) || host.equals(sipSource)));
    }

    /** Only for an admitted source, once its packet has proved sound. */
    void closeOn(InetSocketAddress source) {
        latched = source;
    }

    InetSocketAddress destination() {
        return latched == null ? signalled : latched;
    }
}
