package dev.redactor.core.values;

import java.util.List;
import java.util.Locale;

public enum SecretType {
    CARD_NUMBER,
    EXPIRY,
    CVV,
    ZIP,
    ROUTING_NUMBER,
    BANK_ACCOUNT,
    SSN;

    /** The name in webhooks and metrics. */
    public String label() {
        return name().toLowerCase(Locale.ROOT);
    }

    /** What callers tend to read next without being asked, likeliest first. */
    public List<SecretType> followers() {
        return switch (this) {
            case CARD_NUMBER -> List.of(EXPIRY, CVV);
            case EXPIRY -> List.of(CVV, ZIP);
            case CVV -> List.of(ZIP, EXPIRY);
            case ROUTING_NUMBER -> List.of(BANK_ACCOUNT);
            case ZIP, BANK_ACCOUNT, SSN -> List.of();
        };
    }
}
