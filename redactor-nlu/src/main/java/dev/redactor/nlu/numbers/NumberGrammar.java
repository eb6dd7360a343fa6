package dev.redactor.nlu.numbers;

import dev.redactor.core.Frames;
import dev.redactor.core.evidence.NumberWords;
import dev.redactor.core.evidence.Word;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.IntSupplier;

/** Reads digits out of words: "oh", "double" and "triple", tens, hundreds and thousands, and months. */
public final class NumberGrammar {
    /** "Twenty" and "one" further apart than this are two numbers. */
    private static final int JOINING_GAP = Frames.ofMs(300);
    /** A number before one of these counts something: "three digit code", "one second". */
    private static final Set<String> COUNTED =
            Set.of("digit", "digits", "second", "seconds", "sec", "moment", "minute", "minutes", "more");

    /** The digits that words {@code first} up to {@code end} stand for. */
    public record Term(String digits, int first, int end) {
        @Override
        public String toString() {
            return "Term[" + first + ".." + end + "]";
        }
    }

    private final List<Word> words;
    private int next;

    private NumberGrammar(List<Word> words) {
        this.words = words;
    }

    public static List<Term> terms(List<Word> words) {
        NumberGrammar grammar = new NumberGrammar(words);
        List<Term> terms = new ArrayList<>();
        while (grammar.next < words.size()) {
            int first = grammar.next;
            String digits = grammar.term();
            if (!digits.isEmpty() && !COUNTED.contains(grammar.text(grammar.next)) && !grammar.isExclamation(first)) {
                terms.add(new Term(digits, first, grammar.next));
            }
        }
        return terms;
    }

    /** An "oh" that opens the phrase and leads into other words: "oh, I think it's". */
    private boolean isExclamation(int index) {
        boolean opens = index == 0 || !joins(index);
        boolean leadsOn = index + 1 < words.size() && joins(index + 1) && !NumberWords.contains(text(index + 1));
        return text(index).equals("oh") && opens && leadsOn;
    }

    private String term() {
        String word = text(next);
        int repeats = NumberWords.repeats(word);
        if (repeats > 0 && isWithin(next + 1, 0, 9)) {
            next += 2;
            return String.valueOf(value(next - 1)).repeat(repeats);
        }
        if (isWithin(next, 1, 99)) {
            return String.valueOf(thousands());
        }
        next++;
        int month = NumberWords.month(word);
        if (month > 0) {
            return (month < 10 ? "0" : "") + month;
        }
        return value(next - 1) >= 0 ? String.valueOf(value(next - 1)) : "";
    }

    private int thousands() {
        int number = hundreds();
        return value(next) == 1000 ? number * 1000 + remainder(this::hundreds) : number;
    }

    private int hundreds() {
        int number = tens();
        return value(next) == 100 ? number * 100 + remainder(this::tens) : number;
    }

    /** What follows "hundred" or "thousand". In "eight hundred five five five" the fives are digits of their own. */
    private int remainder(IntSupplier rest) {
        next++;
        if (text(next).equals("and") && isWithin(next + 1, 1, 99)) {
            next++;
            return rest.getAsInt();
        }
        boolean digitString = isWithin(next, 1, 9) && isWithin(next + 1, 0, 9) && joins(next + 1);
        return isWithin(next, 1, 99) && joins(next) && !digitString ? rest.getAsInt() : 0;
    }

    private int tens() {
        int number = value(next++);
        return number >= 20 && isWithin(next, 1, 9) && joins(next) ? number + value(next++) : number;
    }

    private boolean joins(int index) {
        return words.get(index).start() - words.get(index - 1).end() < JOINING_GAP;
    }

    private boolean isWithin(int index, int lowest, int highest) {
        return value(index) >= lowest && value(index) <= highest;
    }

    private int value(int index) {
        return NumberWords.cardinal(text(index));
    }

    private String text(int index) {
        return index < words.size() ? words.get(index).text() : "";
    }
}
