package dev.redactor.media.srtp;

import java.security.SecureRandom;
import java.util.Arrays;
import java.util.Base64;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * An SDES {@code a=crypto} line (RFC 4568).
 *
 * @param key the master key and salt, in base64
 */
public record Crypto(int tag, Suite suite, String key) {
    private static final SecureRandom RANDOM = new SecureRandom();
    /** A lifetime or a window size may follow. A key index or any other parameter would change the packets. */
    private static final Pattern LINE = Pattern.compile(
            "a=crypto:(\\d{1,9}) +(\\w+) +inline:([A-Za-z0-9+/]+={0,2})(?:\\|(?:2\\^)?\\d+)?(?: +WSH=\\d+)?");

    public static Crypto random(Suite suite) {
        byte[] key = new byte[suite.keyBytes + suite.saltBytes];
        RANDOM.nextBytes(key);
        return new Crypto(
                Arrays.asList(Suite.values()).indexOf(suite) + 1,
                suite,
                Base64.getEncoder().encodeToString(key));
    }

    /** Empty for any line that we cannot use. */
    public static Optional<Crypto> parse(String line) {
        Matcher parts = LINE.matcher(line);
        if (!parts.matches()) {
            return Optional.empty();
        }
        try {
            Crypto crypto = new Crypto(Integer.parseInt(parts.group(1)), Suite.valueOf(parts.group(2)), parts.group(3));
            return Optional.of(crypto).filter(Crypto::isWhole);
        } catch (IllegalArgumentException unknownSuiteOrBadBase64) {
            return Optional.empty();
        }
    }

    public String line() {
        return "a=crypto:" + tag + " " + suite + " inline:" + key;
    }

    @Override
    public String toString() {
        return "Crypto[" + suite + "]";
    }

    byte[] keyAndSalt() {
        return Base64.getDecoder().decode(key);
    }

    private boolean isWhole() {
        return keyAndSalt().length == suite.keyBytes + suite.saltBytes;
    }
}
