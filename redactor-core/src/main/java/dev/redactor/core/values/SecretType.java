package dev.redactor.core.values;

import java.util.List;
import java.util.Locale;

/** A kind of value that is masked and captured. */
public sealed interface SecretType {
    SecretType CARD_NUMBER = BuiltIn.CARD_NUMBER;
    SecretType EXPIRY = BuiltIn.EXPIRY;
    SecretType CVV = BuiltIn.CVV;
    SecretType ZIP = BuiltIn.ZIP;
    SecretType ROUTING_NUMBER = BuiltIn.ROUTING_NUMBER;
    SecretType BANK_ACCOUNT = BuiltIn.BANK_ACCOUNT;
    SecretType SSN = BuiltIn.SSN;

    /** The name in webhooks and metrics. */
    String label();

    Checksum checksum();

    /** What callers tend to read next without being asked, likeliest first. */
    List<SecretType> followers();

    /** The classifier's features hold these names. */
    enum BuiltIn implements SecretType {
        CARD_NUMBER,
        EXPIRY,
        CVV,
        ZIP,
        ROUTING_NUMBER,
        BANK_ACCOUNT,
        SSN;

        @Override
        public String label() {
            return name().toLowerCase(Locale.ROOT);
        }

        @Override
        public Checksum checksum() {
            return this == CARD_NUMBER ? Checksum.LUHN : this == ROUTING_NUMBER ? Checksum.ROUTING : Checksum.NONE;
        }

        @Override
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

    /** One that a site defines, with its fewest and most digits. */
    record Site(String label, int shortest, int longest, Checksum checksum) implements SecretType {
        @Override
        public List<SecretType> followers() {
            return List.of();
        }
    }
}
