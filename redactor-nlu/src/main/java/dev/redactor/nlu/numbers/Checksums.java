package dev.redactor.nlu.numbers;

/** The check digits of card and routing numbers. */
public final class Checksums {
    private static final int[] ROUTING_WEIGHTS = {3, 7, 1};

    private Checksums() {}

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
}
