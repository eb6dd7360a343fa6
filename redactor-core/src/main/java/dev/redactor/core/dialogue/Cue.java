package dev.redactor.core.dialogue;

import dev.redactor.core.values.SecretType;
import org.jspecify.annotations.Nullable;

/** What a phrase says about the number that may follow it. */
@SuppressWarnings("ImmutableEnumChecker") // Every SecretType is an enum or a record of values.
public enum Cue {
    CARD_NUMBER(SecretType.CARD_NUMBER, 0),
    EXPIRY(SecretType.EXPIRY, 0),
    CVV(SecretType.CVV, 0),
    ZIP(SecretType.ZIP, 0),
    ROUTING_NUMBER(SecretType.ROUTING_NUMBER, 0),
    BANK_ACCOUNT(SecretType.BANK_ACCOUNT, 0),
    SSN(SecretType.SSN, 0),
    PHONE(null, 11),
    /** An order, a ticket and the like. */
    REFERENCE(null, 10),
    /** An amount, a date, a time or a house number. */
    SMALL(null, 6),
    /** The last digits are wanted again, or are about to be corrected. */
    AGAIN(null, 0),
    /** The talk has left whatever was asked. */
    MOVED_ON(null, 0),
    /** Nothing changes: an "okay", a stall, small talk. */
    NONE(null, 0);

    private final @Nullable SecretType secret;
    private final int harmlessDigits;

    Cue(@Nullable SecretType secret, int harmlessDigits) {
        this.secret = secret;
        this.harmlessDigits = harmlessDigits;
    }

    public @Nullable SecretType secret() {
        return secret;
    }

    /** The longest run that this cue makes harmless. */
    public int harmlessDigits() {
        return harmlessDigits;
    }

    public boolean isSecret() {
        return secret != null;
    }

    public boolean isHarmless() {
        return harmlessDigits > 0;
    }
}
