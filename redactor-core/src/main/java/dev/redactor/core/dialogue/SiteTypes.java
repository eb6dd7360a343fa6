package dev.redactor.core.dialogue;

import dev.redactor.core.evidence.NumberWords;
import dev.redactor.core.evidence.Text;
import dev.redactor.core.values.SecretType;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * The site's own types, found by their cue phrases.
 *
 * @param phrases what each phrase means, by its {@link #spelling}
 */
public record SiteTypes(Map<String, Meaning> phrases) {
    public static final SiteTypes NONE = new SiteTypes(Map.of());
    /** In letters. It bounds the work of a search. */
    public static final int LONGEST_PHRASE = 48;
    /** A misheard phrase has one wrong letter in this many. With more, one kind of number passes for another. */
    private static final int LETTERS_A_SLIP = 6;

    /** A phrase, in the words from {@code first} up to {@code end}. */
    public record Match(Meaning meaning, int first, int end) {}

    /** Recognisers differ on where words break, so "P.I.N." is spelt as "pin" is, and "pass code" as "passcode". */
    public static String spelling(String phrase) {
        return Text.words(phrase).stream().map(SiteTypes::letters).collect(Collectors.joining());
    }

    public List<SecretType> secrets() {
        return phrases.values().stream()
                .map(Meaning::secret)
                .filter(Objects::nonNull)
                .distinct()
                .toList();
    }

    /** The phrase of this kind that ends last in the words, and the longest if several end there. */
    public @Nullable Match lastIn(List<String> words, Predicate<Meaning> kind) {
        return phrases.isEmpty() ? null : search(words, this::meaningOf, kind);
    }

    /** As {@link #lastIn}, for a secret's phrase that may have been misheard: "remember number", "member lumber". */
    @Nullable
    Match lastNearSecretIn(List<String> words) {
        return search(words, this::secretNear, Meaning::isSecret);
    }

    private static @Nullable Match search(
            List<String> words, Function<String, @Nullable Meaning> lookUp, Predicate<Meaning> kind) {
        Match found = null;
        for (int end = words.size(); end > 0 && found == null; end--) {
            String spelt = "";
            for (int first = end - 1; first >= 0 && spelt.length() <= LONGEST_PHRASE; first--) {
                spelt = letters(words.get(first)) + spelt;
                Meaning meaning = lookUp.apply(spelt);
                found = meaning != null && kind.test(meaning) ? new Match(meaning, first, end) : found;
            }
        }
        return found;
    }

    private @Nullable Meaning secretNear(String spelt) {
        for (Map.Entry<String, Meaning> phrase : phrases.entrySet()) {
            String listed = phrase.getKey();
            int slips = listed.length() / LETTERS_A_SLIP;
            if (phrase.getValue().isSecret()
                    && Math.abs(listed.length() - spelt.length()) <= slips
                    && Text.editDistance(
                                    listed.chars().boxed().toList(),
                                    spelt.chars().boxed().toList())
                            <= slips) {
                return phrase.getValue();
            }
        }
        return null;
    }

    /** A last "s" may be a plural's, or the "is" of "my PIN's". */
    private @Nullable Meaning meaningOf(String spelt) {
        Meaning exact = phrases.get(spelt);
        return exact == null && spelt.endsWith("s") ? phrases.get(spelt.substring(0, spelt.length() - 1)) : exact;
    }

    /** "Four" and "4" are one word, and a lone "o" is a letter. */
    private static String letters(String word) {
        int cardinal = word.length() > 1 ? NumberWords.cardinal(word) : -1;
        return cardinal >= 0 ? Integer.toString(cardinal) : word.replace("'", "");
    }
}
