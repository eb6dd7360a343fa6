package dev.redactor.core.stored;

import dev.redactor.core.Side;
import dev.redactor.core.dialogue.Meaning;
import dev.redactor.core.evidence.NumberWords;
import dev.redactor.core.evidence.Text;
import dev.redactor.core.evidence.Word;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A part of a passage that is all number or all talk, with what the dialogue made of it at the time. */
final class Stretch {
    /** Number words that are as often something else. */
    private static final Set<String> EVERYDAY = words("one oh o may double triple");
    /** Even one of those is a digit after these. */
    private static final Set<String> BEFORE_DIGITS = words("is it's that's are was then and in uh um er dash");

    private static final Set<String> POINTING_BACK = words("is was that's thats that those these for");
    private static final Set<String> JOINING = words("of slash dash hyphen point");
    private static final float DOUBT_BETWEEN_DIGITS = 0.5f;
    private static final int HUNDRED = 100;
    private static final Set<String> BEFORE_COUNTS = words("last first");
    /** No value has more words; the limit bounds the work of reading one. */
    private static final int MOST_WORDS = 40;

    final Passage passage;
    final List<Token> tokens;
    final boolean isNumber;
    /** The passage's word after it, or the empty string. */
    final String nextWord;
    /** Its place in the {@link Conversation}. */
    int index;
    /** Of a number: whether it is plainly a sum, a date or the like. */
    boolean quantity;
    /** Of talk: what it says about a number, taken by itself. */
    Meaning cue = Meaning.NONE;
    /** Whether that cue is beyond doubt. */
    boolean plainCue;
    /** Of a number: whether it is part of a value that came out whole and valid. */
    boolean whole;
    /** Of a number: whether its value came out with too few digits. */
    boolean cutShort;
    /** Whether a secret was expected as it began. */
    boolean guarded;
    /** Of the caller's number: whether a harmless cue allowed for it. */
    boolean excused;
    /** Of talk under guard: whether it could be digits in disguise. */
    boolean suspect;
    /** Of a number: its digits. */
    String digits = "";
    /** The secret that was last named, while the guard is up. */
    @Nullable
    String expected;
    /** The type of the value that each token turned out to be part of. */
    final Map<Token, String> types = new LinkedHashMap<>();

    private Stretch(Passage passage, int first, int end, boolean isNumber) {
        this.passage = passage;
        tokens = passage.tokens().subList(first, end);
        nextWord = end < passage.tokens().size() ? passage.tokens().get(end).text() : "";
        this.isNumber = isNumber;
    }

    static List<Stretch> of(Passage passage) {
        List<Stretch> stretches = new ArrayList<>();
        int size = passage.tokens().size();
        for (int first = 0, end = 1; first < size; first = end++) {
            boolean isNumber = isNumber(passage, first);
            while (end < size && isNumber(passage, end) == isNumber) {
                end++;
            }
            stretches.add(new Stretch(passage, first, end, isNumber));
        }
        return stretches;
    }

    Side side() {
        return passage.side();
    }

    int start() {
        return tokens.get(0).word().start();
    }

    int end() {
        return tokens.get(tokens.size() - 1).word().end();
    }

    int gapTo(Stretch other) {
        return Math.max(start() - other.end(), other.start() - end());
    }

    boolean sharesPassage(Stretch other) {
        return passage.equals(other.passage);
    }

    List<String> texts() {
        return Token.texts(tokens);
    }

    List<String> streamed() {
        return Word.texts(passage.streamed().stream()
                .filter(word -> word.middle() >= start() && word.middle() < end())
                .toList());
    }

    /** Whether it goes on from a number as in "... is my card number". */
    boolean pointsBack() {
        return texts().stream().limit(2).anyMatch(POINTING_BACK::contains);
    }

    boolean isAmount() {
        return tokens.stream().allMatch(token -> token.kind() == Token.Kind.AMOUNT);
    }

    boolean has(Token.Kind kind) {
        return tokens.stream().anyMatch(token -> token.kind() == kind);
    }

    List<Word> spelled() {
        return tokens.stream()
                .flatMap(token -> spelled(token.word()).stream())
                .limit(MOST_WORDS)
                .toList();
    }

    static List<Word> spelled(Word word) {
        return Numerals.spelled(word.text()).stream()
                .limit(MOST_WORDS)
                .map(text -> new Word(text, word.start(), word.end(), 1))
                .toList();
    }

    /** A short number that stands alone in a sentence is often part of the talk: "the three digit code". */
    private static boolean isNumber(Passage passage, int index) {
        List<Token> tokens = passage.tokens();
        Token token = tokens.get(index);
        String before = index > 0 ? tokens.get(index - 1).text() : "uh";
        String after = index + 1 < tokens.size() ? tokens.get(index + 1).text() : "uh";
        if (!token.isNumber()) {
            boolean joins = JOINING.contains(token.text())
                    || (token.text().equals("and") && NumberWords.cardinal(before) >= HUNDRED)
                    || token.doubt() >= DOUBT_BETWEEN_DIGITS;
            return token.kind() == Token.Kind.KEY
                    || (joins && NumberWords.contains(before) && NumberWords.contains(after));
        }
        boolean isLong = Text.isNumeral(token.text()) && token.text().length() > 2;
        if (isLong || NumberWords.contains(after)) {
            return !BEFORE_COUNTS.contains(before) || isLong;
        }
        if (NumberWords.contains(before)
                || (index > 0 && !tokens.get(index - 1).isNumber() && isNumber(passage, index - 1))) {
            return true;
        }
        boolean inSentence = !BEFORE_DIGITS.contains(before) || !BEFORE_DIGITS.contains(after);
        boolean everyday = EVERYDAY.contains(token.text()) || passage.speaker() == Side.AGENT;
        return !(Quantities.UNITS.contains(after) || BEFORE_COUNTS.contains(before) || (everyday && inSentence));
    }

    static Set<String> words(String text) {
        return Set.copyOf(Text.words(text));
    }
}
