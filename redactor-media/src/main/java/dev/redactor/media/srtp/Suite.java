package dev.redactor.media.srtp;

import org.jitsi.srtp.SrtpPolicy;

/** The SRTP suites that we take, best first, by their names in SDP (RFC 4568 and RFC 7714). */
public enum Suite {
    AEAD_AES_256_GCM(true, 32, 16),
    AEAD_AES_128_GCM(true, 16, 16),
    AES_CM_128_HMAC_SHA1_80(false, 16, 10),
    AES_CM_128_HMAC_SHA1_32(false, 16, 4);

    private static final int HMAC_KEY_BYTES = 20;
    /** RTCP keeps the long tag even in the suite that gives RTP a short one. */
    private static final int SHORTEST_RTCP_TAG = 10;

    final int keyBytes;
    final int saltBytes;
    private final boolean gcm;
    private final int tagBytes;

    Suite(boolean gcm, int keyBytes, int tagBytes) {
        this.gcm = gcm;
        this.keyBytes = keyBytes;
        this.tagBytes = tagBytes;
        saltBytes = gcm ? 12 : 14;
    }

    SrtpPolicy policy(boolean rtcp) {
        return new SrtpPolicy(
                gcm ? SrtpPolicy.AESGCM_ENCRYPTION : SrtpPolicy.AESCM_ENCRYPTION,
                keyBytes,
                gcm ? SrtpPolicy.NULL_AUTHENTICATION : SrtpPolicy.HMACSHA1_AUTHENTICATION,
                gcm ? 0 : HMAC_KEY_BYTES,
                rtcp ? Math.max(tagBytes, SHORTEST_RTCP_TAG) : tagBytes,
                saltBytes);
    }
}
