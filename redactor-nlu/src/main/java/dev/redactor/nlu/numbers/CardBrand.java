package dev.redactor.nlu.numbers;

import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The issuer prefixes of card numbers, and the lengths that go with them. */
enum CardBrand {
    AMEX("3[47]", 15, Set.of(), 4),
    DINERS("3(0[0-59]|[689])", 14, Set.of(15, 16, 17, 18, 19), 3),
    JCB("35", 16, Set.of(17, 18, 19), 3),
    VISA("4", 16, Set.of(13, 18, 19), 3),
    MASTERCARD("5[1-5]|2[2-7]", 16, Set.of(), 3),
    DISCOVER_OR_UNIONPAY("6011|6[245]|81", 16, Set.of(17, 18, 19), 3),
    MAESTRO("5[06-8]|6", 16, Set.of(13, 14, 15, 17, 18, 19), 3);

    final int usualLength;
    private final int cvvDigits;
    private final Pattern prefix;

    @SuppressWarnings("ImmutableEnumChecker") // Set.of is immutable
    private final Set<Integer> otherLengths;

    CardBrand(String prefix, int usualLength, Set<Integer> otherLengths, int cvvDigits) {
        this.prefix = Pattern.compile(prefix);
        this.usualLength = usualLength;
        this.otherLengths = otherLengths;
        this.cvvDigits = cvvDigits;
    }

    static @Nullable CardBrand of(String digits) {
        for (CardBrand brand : values()) {
            if (brand.prefix.matcher(digits).lookingAt()) {
                return brand;
            }
        }
        return null;
    }

    /** 0 for a number of no known brand. */
    static int cvvDigits(String digits) {
        CardBrand brand = of(digits);
        return brand == null ? 0 : brand.cvvDigits;
    }

    boolean alsoIssues(int length) {
        return otherLengths.contains(length);
    }
}
