package dev.redactor.nlu.numbers;

import dev.redactor.core.values.Checksum;
import dev.redactor.core.values.Expected;
import dev.redactor.core.values.SecretType;
import dev.redactor.core.values.SpokenValue.Form;
import java.time.YearMonth;

/** What each type allows, and how much a reading gains or loses by it. Costs are in nats. */
final class ValueRules {
    /** Callers misread about one value in fifty, and nine in ten wrong digits break a checksum. */
    private static final double INVALID = 6;

    private static final double UNUSUAL = 3;
    private static final double UNFINISHED_AT_END = 7;
    private static final double UNFINISHED_SO_FAR = 1;
    /** A checksum holds by chance one time in ten, which speaks against a shorter reading that is yet to be finished. */
    private static final double CHECKSUM_HOLDS = Math.log(10);

    private static final int FURTHEST_EXPIRY_YEARS = 20;

    /** The digits as they would be sent, and what is wrong with them. */
    record Fit(String digits, Form form, double cost) {
        @Override
        public String toString() {
            return "Fit[" + form + "]";
        }
    }

    private final Expected expected;
    private final YearMonth today;
    private final boolean ended;

    ValueRules(Expected expected, YearMonth today, boolean ended) {
        this.expected = expected;
        this.today = today;
        this.ended = ended;
    }

    /** {@code cvvDigits} is what the call's card needs, or 0. */
    Fit fit(SecretType type, String digits, int cvvDigits) {
        if (type instanceof SecretType.Site site) {
            return site(site, digits);
        }
        int length = digits.length();
        Fit fit =
                switch ((SecretType.BuiltIn) type) {
                    case CARD_NUMBER -> card(digits);
                    case EXPIRY -> expiry(digits);
                    case CVV -> cvv(digits, cvvDigits);
                    case ZIP -> length == 9 ? new Fit(digits, Form.COMPLETE, UNUSUAL / 2) : fixed(digits, 5, true);
                    case ROUTING_NUMBER -> fixed(digits, 9, Checksums.routing(digits));
                    case BANK_ACCOUNT ->
                        length >= 4 && length <= 17
                                ? new Fit(digits, Form.OPEN_LENGTH, length < 6 || length > 12 ? UNUSUAL : 1)
                                : fixed(digits, 4, false);
                    case SSN -> fixed(digits, expected.lastFour() && length <= 5 ? 4 : 9, true);
                };
        boolean borneOut = !ended && fit.form() == Form.COMPLETE && type.checksum() != Checksum.NONE;
        return borneOut ? new Fit(fit.digits(), fit.form(), fit.cost() - CHECKSUM_HOLDS) : fit;
    }

    private Fit fixed(String digits, int length, boolean valid) {
        if (digits.length() < length) {
            return new Fit(digits, Form.UNFINISHED, ended ? UNFINISHED_AT_END : UNFINISHED_SO_FAR);
        }
        return digits.length() == length && valid
                ? new Fit(digits, Form.COMPLETE, 0)
                : new Fit(digits, Form.INVALID, INVALID + Math.max(0, digits.length() - length));
    }

    private Fit site(SecretType.Site type, String digits) {
        boolean valid = Checksums.holds(type.checksum(), digits);
        if (digits.length() < type.shortest() || digits.length() >= type.longest()) {
            return fixed(digits, type.longest(), valid);
        }
        return valid
                ? new Fit(digits, Form.OPEN_LENGTH, 0)
                : fixed(digits, ended ? digits.length() : type.longest(), false);
    }

    private Fit card(String digits) {
        CardBrand brand = CardBrand.of(digits);
        if (brand == null) {
            Fit fit = fixed(digits, CardBrand.VISA.usualLength, false);
            return new Fit(digits, fit.form(), fit.cost() + UNUSUAL);
        }
        boolean valid = Checksums.luhn(digits);
        if (valid && brand.alsoIssues(digits.length())) {
            // One in ten numbers with a digit lost or gained looks like this, and real ones are rare.
            boolean mayGoOn = !ended && digits.length() < brand.usualLength;
            return new Fit(digits, mayGoOn ? Form.UNFINISHED : Form.OPEN_LENGTH, mayGoOn ? UNFINISHED_SO_FAR : UNUSUAL);
        }
        return fixed(digits, brand.usualLength, valid);
    }

    private Fit cvv(String digits, int cvvDigits) {
        if (digits.length() == 3 && cvvDigits == 4) {
            return new Fit(digits, Form.OPEN_LENGTH, UNUSUAL / 2);
        }
        if (digits.length() == 4) {
            return new Fit(digits, Form.COMPLETE, cvvDigits == 4 ? 0 : UNUSUAL / 2);
        }
        return fixed(digits, 3, true);
    }

    /** One or two digits of month, then two or four of year. */
    private Fit expiry(String digits) {
        String padded = digits.length() % 2 == 1 && !digits.startsWith("0") ? "0" + digits : digits;
        String mmyy = padded.length() == 6 && padded.startsWith("20", 2)
                ? padded.substring(0, 2) + padded.substring(4)
                : padded;
        int month = mmyy.length() == 4 ? Integer.parseInt(mmyy.substring(0, 2)) : 0;
        if (month < 1 || month > 12) {
            return fixed(digits, digits.startsWith("20", 2) ? 6 : 4, false);
        }
        YearMonth date = YearMonth.of(2000 + Integer.parseInt(mmyy.substring(2)), month);
        boolean current = !date.isBefore(today) && date.getYear() <= today.getYear() + FURTHEST_EXPIRY_YEARS;
        // "October twenty" may be about to become "October twenty twenty nine", and "one two three" "one two three oh".
        boolean mayGoOn = !current && padded.length() == 4 && (mmyy.endsWith("20") || digits.length() == 3);
        if (mayGoOn && !ended) {
            return fixed(digits, 6, false);
        }
        return new Fit(mmyy, Form.COMPLETE, current ? 0 : UNUSUAL);
    }
}
