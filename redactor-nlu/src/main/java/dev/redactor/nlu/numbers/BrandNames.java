package dev.redactor.nlu.numbers;

import org.jspecify.annotations.Nullable;

/** What a card's brand is called on the card. */
public final class BrandNames {
    private BrandNames() {}

    /** Null for a number of no known brand. */
    public static @Nullable String of(String digits) {
        CardBrand brand = CardBrand.of(digits);
        if (brand == null) {
            return null;
        }
        return switch (brand) {
            case AMEX -> "American Express";
            case DINERS -> "Diners Club";
            case JCB -> "JCB";
            case VISA -> "Visa";
            case MASTERCARD -> "Mastercard";
            case DISCOVER_OR_UNIONPAY -> digits.startsWith("62") || digits.startsWith("81") ? "UnionPay" : "Discover";
            case MAESTRO -> "Maestro";
        };
    }
}
