package dev.redactor.server.redact.text;

import dev.redactor.core.BadInputException;
import dev.redactor.core.Frames;
import dev.redactor.core.evidence.NumberWords;
import dev.redactor.core.evidence.Text;
import dev.redactor.core.evidence.Word;
import dev.redactor.core.stored.Token;
import java.text.Normalizer;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/** Cuts text into words, and times them as if they were spoken, since the dialogue's rules are about time. */
final class Tokens {
    static final String DATE =
            "(?:(?:19|20)\\d\\d[-/.][01]?\\d[-/.][0-3]?\\d|[0-3]?\\d[-/.][0-3]?\\d[-/.](?:19|20)\\d\\d)";
    static final String TIME = "\\d?\\d:[0-5]\\d(?::[0-5]\\d)?(?:[.,]\\d{1,9})?(?!\\d)";

    private static final String SUM = "(?:\\d{1,3}(?:,\\d{3}){1,2}|\\d{1,7})(?:\\.\\d\\d?)?(?!\\d)";
    private static final Pattern TOKEN = Pattern.compile("(\\p{Sc} ?" + SUM + "|" + SUM + " ?[%€])|(" + DATE
            + "(?!\\d)|" + TIME + ")|\\p{L}[\\p{L}\\p{M}]*+(?:['’]\\p{L}++)?|\\p{Nd}++");
    private static final int AMOUNT_GROUP = 1;
    private static final int DATE_GROUP = 2;
    /** What other recognisers write for a digit. */
    private static final Map<String, String> HOMOPHONES = Map.of(
            "won", "one", "to", "two", "too", "two", "tree", "three", "for", "four", "fore", "four", "ate", "eight",
            "owe", "oh", "nought", "zero", "niner", "nine");

    private static final int MOST_HOMOPHONES = 4;
    private static final int WORD = Frames.ofMs(300);
    /** Written groups of digits are as far apart as spoken ones. */
    private static final int BETWEEN_GROUPS = Frames.ofMs(200);

    private static final int BETWEEN_MESSAGES = Frames.ofMs(1000);
    private static final int LAST_FRAME = Integer.MAX_VALUE / 2;

    /** A token with its place in the line. */
    record Placed(Token token, int from, int to, boolean bare) {}

    private int frame;

    void pause() {
        frame += BETWEEN_MESSAGES;
    }

    List<Placed> of(Field field) {
        List<MatchResult> matches = TOKEN.matcher(field.text()).results().toList();
        List<String> words = matches.stream().map(Tokens::word).toList();
        List<Placed> tokens = new ArrayList<>();
        for (int i = 0; i < matches.size(); i++) {
            MatchResult match = matches.get(i);
            Token.Kind kind = match.group(AMOUNT_GROUP) != null
                    ? Token.Kind.AMOUNT
                    : match.group(DATE_GROUP) != null ? Token.Kind.DATE : Token.Kind.TYPED;
            Word word = new Word(
                    isDigit(words, i) ? HOMOPHONES.getOrDefault(words.get(i), "") : words.get(i),
                    frame,
                    frame + WORD,
                    1);
            frame += WORD + (Text.isNumeral(word.text()) ? BETWEEN_GROUPS : 0);
            tokens.add(new Placed(
                    new Token(word, kind, 0),
                    field.place().applyAsInt(match.start()),
                    field.place().applyAsInt(match.end()),
                    field.bare()));
        }
        if (frame > LAST_FRAME) {
            throw new BadInputException("it has tens of millions of words; split it into smaller files");
        }
        return tokens;
    }

    private static String word(MatchResult match) {
        if (match.group(AMOUNT_GROUP) != null || match.group(DATE_GROUP) != null) {
            return match.group().replaceAll("\\D", "");
        }
        return Normalizer.normalize(match.group(), Normalizer.Form.NFKC)
                .toLowerCase(Locale.ROOT)
                .replace('’', '\'');
    }

    /** "For" is a digit in "for one one" and in "one one for", but not in "4111 for the order" or "3 for 10". */
    private static boolean isDigit(List<String> words, int index) {
        if (!HOMOPHONES.containsKey(words.get(index))) {
            return false;
        }
        int next = beyondHomophones(words, index, 1);
        int previous = beyondHomophones(words, index, -1);
        if (next == words.size()) {
            return next - previous > 3 || (previous >= 0 && isSingleDigit(words.get(previous)));
        }
        boolean counts = next + 1 < words.size()
                && !NumberWords.contains(words.get(next + 1))
                && !HOMOPHONES.containsKey(words.get(next + 1));
        boolean afterDigits =
                previous > 0 && isSingleDigit(words.get(previous)) && isSingleDigit(words.get(previous - 1));
        return isSingleDigit(words.get(next)) && (!counts || afterDigits);
    }

    private static int beyondHomophones(List<String> words, int index, int step) {
        int at = index + step;
        while (at >= 0
                && at < words.size()
                && Math.abs(at - index) < MOST_HOMOPHONES
                && HOMOPHONES.containsKey(words.get(at))) {
            at += step;
        }
        return at;
    }

    private static boolean isSingleDigit(String word) {
        return Text.isNumeral(word)
                ? word.length() == 1
                : NumberWords.cardinal(word) >= 0 && NumberWords.cardinal(word) <= 9;
    }
}
