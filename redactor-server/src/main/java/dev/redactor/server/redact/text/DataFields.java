package dev.redactor.server.redact.text;

import dev.redactor.core.Side;
import dev.redactor.core.dialogue.Cue;
import dev.redactor.core.dialogue.CueClassifier;
import dev.redactor.core.dialogue.CueOdds;
import dev.redactor.core.dialogue.History;
import dev.redactor.core.dialogue.Meaning;
import dev.redactor.core.dialogue.SiteTypes;
import dev.redactor.core.evidence.Text;
import dev.redactor.core.values.SecretType;
import dev.redactor.nlu.numbers.Checksums;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Judges JSON fields that are not talk. Most are times and ids, so only a telling name or a card's form masks one. */
final class DataFields {
    private static final Pattern DIGITS = Pattern.compile("(\\d(?:[ /-]?\\d){2,30})(?:\\.0)?");
    /** A time in milliseconds or microseconds begins with 1, and no card does. */
    private static final Pattern CARD = Pattern.compile("[2-6]\\d{12,18}");

    /** Names that would be cues in a payment call, and are not in a program's records. */
    private static final Pattern NOT_A_VALUE = Pattern.compile(
            ".* id is|my ((.* )?(status|error|response|result|http|country|area) )?(code|number|date) is");

    private static final double TELLING = 0.8;

    private DataFields() {}

    static @Nullable SecretType secret(String name, String value, CueClassifier cues, SiteTypes types) {
        Matcher number = DIGITS.matcher(value);
        if (!number.matches()) {
            return null;
        }
        String digits = number.group(1).replaceAll("\\D", "");
        if (CARD.matcher(digits).matches() && Checksums.luhn(digits)) {
            return SecretType.CARD_NUMBER;
        }
        List<String> words = Text.words("my " + name.replaceAll("(?<=\\p{Ll})(?=\\p{Lu})", " ") + " is");
        SiteTypes.Match own = types.lastIn(words, Meaning::isSecret);
        if (own != null) {
            return own.meaning().secret();
        }
        if (NOT_A_VALUE.matcher(String.join(" ", words)).matches()) {
            return null;
        }
        CueOdds odds = cues.classify(Side.CALLER, words, new History());
        return odds.ofAny(Cue::isSecret) >= TELLING
                ? odds.likeliest(Cue::isSecret).secret()
                : null;
    }
}
