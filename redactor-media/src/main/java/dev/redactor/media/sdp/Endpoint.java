package dev.redactor.media.sdp;

import dev.redactor.media.g711.G711;
import dev.redactor.media.srtp.Crypto;
import java.net.InetSocketAddress;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What one party's SDP says about its audio.
 *
 * @param address where it wants RTP; the wildcard address or port 0 means nowhere
 * @param codecs in its order of preference
 * @param eventType its payload type for keypad events at 8 kHz, or -1
 * @param crypto the first of its keys that we can use, or null for plain RTP
 */
public record Endpoint(
        InetSocketAddress address,
        InetSocketAddress rtcpAddress,
        boolean rtcpMux,
        List<G711> codecs,
        int eventType,
        boolean sends,
        boolean receives,
        @Nullable Crypto crypto) {
    public boolean hasAddress() {
        return address.getPort() != 0 && !address.getAddress().isAnyLocalAddress();
    }

    public boolean wantsMedia() {
        return receives && hasAddress();
    }

    public boolean isOnHold() {
        return !sends || !wantsMedia();
    }
}
