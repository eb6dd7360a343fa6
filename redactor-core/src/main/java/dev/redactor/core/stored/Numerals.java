package dev.redactor.core.stored;

import dev.redactor.core.evidence.NumberWords;
import dev.redactor.core.evidence.Text;
import java.util.List;

/** Spells out written digits, since the number grammar knows only words. */
final class Numerals {

    private Numerals() {}

    /** Digit by digit. A word stays as it is. */
    static List<String> spelled(String word) {
        return Text.isNumeral(word)
                ? word.codePoints()
                        .mapToObj(digit -> NumberWords.UNITS.get(Character.digit(digit, 10)))
                        .toList()
                : List.of(word);
    }

    /** As it was most likely said: "65" is "sixty five". */
    static List<String> spoken(String word) {
        if (!word.matches("[1-9][0-9]")) {
            return spelled(word);
        }
        int value = Integer.parseInt(word);
        if (value < NumberWords.UNITS.size()) {
            return List.of(NumberWords.UNITS.get(value));
        }
        String tens = NumberWords.TENS.get(value / 10 - 2);
        return value % 10 == 0 ? List.of(tens) : List.of(tens, NumberWords.UNITS.get(value % 10));
    }
}
