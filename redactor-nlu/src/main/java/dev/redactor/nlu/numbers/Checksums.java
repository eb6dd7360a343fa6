package dev.redactor.nlu.numbers;

import dev.redactor.core.values.Checksum;
import java.math.BigInteger;

/** The check digits of card numbers, routing numbers and the site's own types. */
public final class Checksums {
    private static final int[] ROUTING_WEIGHTS = {3, 7, 1};

    private Checksums() {}

    static boolean holds(Checksum checksum, String digits) {
        return switch (checksum) {
            case NONE -> true;
            case LUHN -> luhn(digits);
            case ROUTING -> routing(digits);
            case MOD11 -> mod11(digits);
            case MOD97 ->
                new BigInteger("0" + digits).mod(BigInteger.valueOf(97)).equals(BigInteger.ONE);
        };
    }

    public static boolean luhn(String digits) {
        int sum = 0;
        for (int i = 0; i < digits.length(); i++) {
            int term = (digits.charAt(digits.length() - 1 - i) - '0') * (1 + i % 2);
            sum += term / 10 + term % 10;
        }
        return sum % 10 == 0;
    }

    public static boolean routing(String digits) {
        int sum = 0;
        for (int i = 0; i < digits.length(); i++) {
            sum += (digits.charAt(i) - '0') * ROUTING_WEIGHTS[i % 3];
        }
        return sum % 10 == 0;
    }

    /** The weights are 1, 2, 3 and so on from the right, as in an NHS number. */
    private static boolean mod11(String digits) {
        int sum = 0;
        for (int i = 0; i < digits.length(); i++) {
            sum += (digits.charAt(i) - '0') * (digits.length() - i);
        }
        return sum % 11 == 0;
    }
}
