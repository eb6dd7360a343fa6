package dev.redactor.core.stored;

import dev.redactor.core.Frames;
import dev.redactor.core.evidence.NumberWords;
import dev.redactor.core.evidence.Word;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;

/**
 * Joins the phrase recogniser's words to the streaming one's times and digits. It matches letters and not words,
 * because on a hard voice the streaming recogniser gets the sounds nearly right and the words wrong.
 */
final class Alignment {
    /** How often a word is right when the recognisers agree on it, and when they differ. */
    private static final float AGREED = 0.99f;

    private static final float DISPUTED = 0.7f;
    private static final float STREAMED_ALONE = 0.4f;
    /** A streamed digit above this probability is kept though the phrase recogniser left it out. */
    static final float LIKELY_NUMBER = 0.5f;
    /** Two in a row above this one are kept whatever it wrote, and so are three above the other. */
    private static final float SURELY_NUMBER = 0.95f;

    /** The least doubt about a word that the decoder put in a string of digits. */
    private static final float IN_A_STRING = 0.75f;

    private static final int SHORTEST_DIGIT = Frames.ofMs(120);
    private static final int GAP_COST = 2;
    private static final int SWAP_COST = 3;
    private static final String VOWELS = "aeiouy";
    private static final char WORD_END = ' ';
    private static final int UNMATCHED = -1;

    private record Letter(char value, String text, int word, int start, int end) {}

    private Alignment() {}

    /** {@code byDigits} says that the audio was cut from beside a string of digits. */
    static List<Token> of(List<String> reading, List<Token> heard, boolean byDigits) {
        List<Token> doubted = IntStream.range(0, heard.size())
                .mapToObj(i -> doubted(heard, i))
                .toList();
        if (reading.isEmpty()) {
            return doubted.stream()
                    .map(token ->
                            new Token(token.word().withConfidence(STREAMED_ALONE), Token.Kind.STREAMED, token.doubt()))
                    .toList();
        }
        List<Word> timed = timed(reading, heard);
        List<Token> tokens = new ArrayList<>();
        List<Word> digits = new ArrayList<>();
        for (int i = 0; i < heard.size(); i++) {
            Token token = heard.get(i);
            List<Word> rivals =
                    timed.stream().filter(word -> overlaps(word, token.word())).toList();
            if (keepsDigit(heard, i, rivals)) {
                tokens.add(token);
                digits.add(token.word());
            } else if (rivals.isEmpty()) {
                // The phrase recogniser writes money with a sign, which is no word.
                boolean money = i > 0 && heard.get(i - 1).isNumber() && Quantities.MONEY.contains(token.text());
                tokens.add(
                        money
                                ? token
                                : new Token(
                                        token.word(),
                                        Token.Kind.UNREAD,
                                        doubted.get(i).doubt()));
            }
        }
        timed.stream()
                .filter(word -> digits.stream().noneMatch(digit -> overlaps(word, digit)))
                .filter(word -> (!byDigits && digits.isEmpty()) || !isInvented(word))
                .forEach(word -> tokens.add(rated(word, doubted)));
        tokens.sort(Comparator.comparingInt(token -> token.word().start()));
        return tokens;
    }

    /** The phrase recogniser can fall into repeating a few words until it is cut off. */
    private static List<String> withoutLoop(List<String> words) {
        for (int period = 1; 3 * period <= words.size(); period++) {
            int last = words.size() - 2; // The very last word may be half of one.
            int first = last;
            while (first >= period && words.get(first).equals(words.get(first - period))) {
                first--;
            }
            if (last - first >= Math.max(3, 2 * period) && !NumberWords.contains(words.get(last))) {
                return words.subList(0, first + 1);
            }
        }
        return words;
    }

    /** Near digits, the phrase recogniser adds words that there was no time to say. */
    private static boolean isInvented(Word word) {
        return word.end() - word.start() < (NumberWords.contains(word.text()) ? SHORTEST_DIGIT : 2);
    }

    private static boolean keepsDigit(List<Token> heard, int index, List<Word> rivals) {
        Token token = heard.get(index);
        if (!token.isNumber() || token.doubt() < LIKELY_NUMBER) {
            return false;
        }
        return rivals.stream().allMatch(word -> NumberWords.contains(word.text()))
                || digitsInARow(heard, index, SURELY_NUMBER) >= 2
                || digitsInARow(heard, index, LIKELY_NUMBER) >= 3;
    }

    /** The length of the string of digits around this word that all have this probability. */
    private static int digitsInARow(List<Token> heard, int index, float probability) {
        IntPredicate isDigit = i -> i >= 0
                && i < heard.size()
                && heard.get(i).isNumber()
                && heard.get(i).doubt() >= probability;
        long onward = IntStream.iterate(index, isDigit, i -> i + 1).count();
        return (int)
                (onward == 0
                        ? 0
                        : onward
                                + IntStream.iterate(index - 1, isDigit, i -> i - 1)
                                        .count());
    }

    private static Token rated(Word word, List<Token> heard) {
        List<Token> rivals =
                heard.stream().filter(token -> overlaps(word, token.word())).toList();
        boolean agreed =
                rivals.stream().anyMatch(token -> spelling(token.text()).equals(spelling(word.text())));
        float doubt = (float) rivals.stream().mapToDouble(Token::doubt).max().orElse(0);
        return new Token(
                word.withConfidence(agreed ? AGREED : DISPUTED), agreed ? Token.Kind.AGREED : Token.Kind.READ, doubt);
    }

    private static String spelling(String word) {
        return word.equals("ok") ? "okay" : word.replace("'", "");
    }

    /** The decoder can hear digits that the number head misses. */
    private static Token doubted(List<Token> heard, int index) {
        int digits = digitsInARow(heard, index, 0);
        float least = digits == 0 ? 0 : digits == 1 ? LIKELY_NUMBER : IN_A_STRING;
        return new Token(
                heard.get(index).word(),
                Token.Kind.READ,
                Math.max(least, heard.get(index).doubt()));
    }

    /** By at least half of the shorter. */
    private static boolean overlaps(Word one, Word other) {
        int shared = Math.min(one.end(), other.end()) - Math.max(one.start(), other.start());
        return 2 * shared >= Math.min(one.end() - one.start(), other.end() - other.start());
    }

    /** Each word spans the streamed letters that its own were matched with. */
    static List<Word> timed(List<String> reading, List<Token> tokens) {
        List<String> words = withoutLoop(
                reading.stream().flatMap(word -> Numerals.spoken(word).stream()).toList());
        List<Word> streamed = tokens.stream().map(Token::word).toList();
        List<Letter> read =
                letters(words.stream().map(word -> new Word(word, 0, 0, 0)).toList());
        List<Letter> heard = letters(streamed);
        int[] match = match(read, heard);
        int[] starts = new int[words.size()];
        int[] ends = new int[words.size()];
        Arrays.fill(starts, UNMATCHED);
        for (int i = 0; i < match.length; i++) {
            if (match[i] != UNMATCHED && read.get(i).value() != WORD_END) {
                int word = read.get(i).word();
                starts[word] = starts[word] == UNMATCHED ? heard.get(match[i]).start() : starts[word];
                ends[word] = heard.get(match[i]).end();
            }
        }
        List<Word> timed = new ArrayList<>();
        int previous = streamed.get(0).start();
        for (int i = 0; i < starts.length; i++) {
            int start = starts[i] == UNMATCHED ? previous : starts[i];
            previous = Math.max(start, ends[i]);
            timed.add(new Word(words.get(i), start, Math.max(previous, start + 1), 0));
        }
        return widened(timed, streamed);
    }

    /** What no letter matched of a streamed word goes to the word that has the rest of it. */
    private static List<Word> widened(List<Word> timed, List<Word> streamed) {
        List<Word> widened = new ArrayList<>();
        for (int i = 0; i < timed.size(); i++) {
            int start = timed.get(i).start();
            int end = timed.get(i).end();
            int floor = i == 0 ? 0 : Math.min(start, widened.get(i - 1).end());
            int ceiling = i + 1 == timed.size()
                    ? Integer.MAX_VALUE
                    : Math.max(end, timed.get(i + 1).start());
            for (Word word : streamed) {
                start = word.start() < start && start < word.end() ? Math.max(floor, word.start()) : start;
                end = word.start() < end && end < word.end() ? Math.min(ceiling, word.end()) : end;
            }
            widened.add(new Word(timed.get(i).text(), start, end, 0));
        }
        return widened;
    }

    private static List<Letter> letters(List<Word> words) {
        List<Letter> letters = new ArrayList<>();
        for (int index = 0; index < words.size(); index++) {
            Word word = words.get(index);
            int count = word.text().length();
            int frames = word.end() - word.start();
            for (int i = 0; i < count; i++) {
                int start = word.start() + frames * i / count;
                letters.add(new Letter(
                        word.text().charAt(i), word.text(), index, start, word.start() + frames * (i + 1) / count));
            }
            letters.add(new Letter(WORD_END, word.text(), index, word.end(), word.end()));
        }
        return letters;
    }

    /** For each letter that was read, its partner among those heard, by the least edit distance. */
    private static int[] match(List<Letter> read, List<Letter> heard) {
        int[][] cost = new int[read.size() + 1][];
        cost[0] = IntStream.rangeClosed(0, heard.size()).map(j -> j * GAP_COST).toArray();
        for (int i = 1; i <= read.size(); i++) {
            cost[i] = new int[heard.size() + 1];
            cost[i][0] = i * GAP_COST;
            for (int j = 1; j <= heard.size(); j++) {
                cost[i][j] = Math.min(
                        cost[i - 1][j - 1] + swap(read.get(i - 1), heard.get(j - 1)),
                        GAP_COST + Math.min(cost[i - 1][j], cost[i][j - 1]));
            }
        }
        int[] match = new int[read.size()];
        Arrays.fill(match, UNMATCHED);
        for (int i = read.size(), j = heard.size(); i > 0 && j > 0; ) {
            if (cost[i][j] == cost[i][j - 1] + GAP_COST) {
                j--;
            } else if (cost[i][j] == cost[i - 1][j - 1] + swap(read.get(i - 1), heard.get(j - 1))) {
                match[--i] = --j;
            } else {
                i--;
            }
        }
        return match;
    }

    private static int swap(Letter read, Letter heard) {
        if (read.value() == heard.value()) {
            return read.text().equals(heard.text()) ? -1 : 0; // So that a word that both heard stays in one piece.
        }
        if (read.value() == WORD_END || heard.value() == WORD_END) {
            return 2 * GAP_COST + 1; // Dearer than leaving both unmatched.
        }
        return VOWELS.indexOf(read.value()) >= 0 == VOWELS.indexOf(heard.value()) >= 0 ? GAP_COST : SWAP_COST;
    }
}
