package dev.redactor.server.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.security.GeneralSecurityException;
import java.security.MessageDigest;
import java.time.Instant;
import java.util.Base64;
import java.util.Optional;
import javax.crypto.KeyGenerator;
import javax.crypto.Mac;

/**
 * Signs and checks the tokens that open one call. None is stored, and the key is made at start and never leaves the
 * node. Only the HTTP thread uses it.
 */
final class Tokens {
    private static final String ALGORITHM = "HmacSHA256";

    /** {@code serial} tells the call from a later one with the same Call-ID. */
    record Grant(long serial, Instant expires) {}

    private final Mac mac;

    Tokens() {
        try {
            mac = Mac.getInstance(ALGORITHM);
            mac.init(KeyGenerator.getInstance(ALGORITHM).generateKey());
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException("every JDK has " + ALGORITHM, e);
        }
    }

    String sign(String callId, Grant grant) {
        String claims = grant.serial() + "." + grant.expires().toEpochMilli() + ".";
        return claims + signature(claims, callId);
    }

    /** Empty unless this node signed the token for this Call-ID. The grant may have expired. */
    Optional<Grant> verify(String callId, String token) {
        String claims = token.substring(0, token.lastIndexOf('.') + 1);
        String[] parts = claims.split("\\.", -1);
        if (parts.length != 3
                || !MessageDigest.isEqual(
                        token.getBytes(UTF_8), (claims + signature(claims, callId)).getBytes(UTF_8))) {
            return Optional.empty();
        }
        return Optional.of(new Grant(Long.parseLong(parts[0]), Instant.ofEpochMilli(Long.parseLong(parts[1]))));
    }

    private String signature(String claims, String callId) {
        return Base64.getUrlEncoder().withoutPadding().encodeToString(mac.doFinal((claims + callId).getBytes(UTF_8)));
    }
}
