package dev.redactor.media.sdp;

import dev.redactor.media.g711.G711;
import java.net.InetSocketAddress;
import java.util.List;

/**
 * What one party's SDP says about its audio.
 *
 * @param address where it wants RTP; the wildcard address or port 0 means nowhere
 * @param codecs in its order of preference
 * @param eventType its payload type for keypad events at 8 kHz, or -1
 */
public record Endpoint(InetSocketAddress address, List<G711> codecs, int eventType, boolean sends, boolean receives) {
    public boolean wantsMedia() {
        return receives && address.getPort() != 0 && !address.getAddress().isAnyLocalAddress();
    }

    public boolean isOnHold() {
        return !sends || !wantsMedia();
    }
}
