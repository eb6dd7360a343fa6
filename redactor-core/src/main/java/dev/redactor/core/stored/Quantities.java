package dev.redactor.core.stored;

import dev.redactor.core.Side;
import dev.redactor.core.evidence.NumberWords;
import java.util.Set;
import java.util.regex.Pattern;

/** Knows a sum, a date or a length of time by its form, or by the word after it. */
final class Quantities {
    static final Set<String> MONEY = Stretch.words("dollar dollars cent cents bucks euro euros pounds percent");
    static final Set<String> UNITS = Stretch.words("digit digits second seconds sec moment minute minutes hour hours"
            + " day days business working week weeks month months year years times more am pm o'clock st nd rd th");
    /** As many digits as a year, a room number or a time of day has. */
    static final int SMALL = 4;

    private static final int LONGEST_SUM = 7;
    /** No expiry has a day in it. */
    private static final Pattern MONTH_DAY_YEAR = Pattern.compile("\\d{3,4}(19|20)\\d\\d");

    private Quantities() {}

    static boolean is(Stretch number) {
        boolean isDate = number.tokens.stream().allMatch(token -> token.kind() == Token.Kind.DATE)
                || (NumberWords.month(number.tokens.get(0).text()) > 0
                        && MONTH_DAY_YEAR.matcher(number.digits).matches());
        if (number.isAmount() || (isDate && (!number.guarded || number.side() == Side.AGENT))) {
            return true;
        }
        int longest = MONEY.contains(number.nextWord) ? LONGEST_SUM : UNITS.contains(number.nextWord) ? SMALL : -1;
        boolean digitByDigit = number.digits.length() >= Forethought.SHORTEST_SECRET
                && number.texts().stream().allMatch(word -> NumberWords.cardinal(word) < 10);
        return number.digits.length() <= longest && !(number.guarded && digitByDigit);
    }
}
