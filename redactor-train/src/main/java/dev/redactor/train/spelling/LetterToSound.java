package dev.redactor.train.spelling;

import static java.util.Comparator.comparingDouble;

import dev.redactor.asr.decoder.LanguageModel;
import dev.redactor.train.corpus.Pronunciations;
import dev.redactor.train.language.KneserNey;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Guesses how a word sounds from its letters, with an n-gram model of the graphones of known words. */
public final class LetterToSound {
    private static final int ORDER = 6;
    private static final int BEAM = 24;
    private static final int MOST_GUESSES = 2;
    /** A second guess is kept when its log probability is within this of the first's. */
    private static final double CLOSE_GUESS = 2;

    private static final Pattern SPELLABLE = Pattern.compile("[a-z']{1,30}");
    private static final Pattern INITIALS = Pattern.compile("[^aeiouy']+");
    /** Initials with a vowel in them can also be read as a word. */
    private static final int LONGEST_DOUBTFUL_INITIALS = 3;

    private static final List<String> LETTER_NAMES = List.of(
            ("EY,B IY,S IY,D IY,IY,EH F,JH IY,EY CH,AY,JH EY,K EY,EH L,EH M,EH N,OW,P IY,K Y UW,AA R,EH S,T IY,Y UW,V IY,"
                            + "D AH B AH L Y UW,EH K S,W AY,Z IY")
                    .split(",", -1));

    private record Guess(String phones, int state, double score) {}

    private final LanguageModel model;
    private final Map<Character, List<String>> byLetter = new HashMap<>();

    public LetterToSound(List<Pronunciations> known) {
        List<Graphones.Entry> entries = new ArrayList<>();
        for (Pronunciations dictionary : known) {
            dictionary.words().stream()
                    .filter(word -> SPELLABLE.matcher(word).matches()
                            && !INITIALS.matcher(word).matches())
                    .forEach(word -> dictionary
                            .of(word)
                            .forEach(phones -> entries.add(new Graphones.Entry(word, List.of(phones.split(" ", -1))))));
        }
        model = new KneserNey(Graphones.of(entries.stream().distinct().toList()), ORDER, 1).model();
        model.grams().vocabulary().forEach(graphone -> byLetter.computeIfAbsent(
                        graphone.charAt(0), letter -> new ArrayList<>())
                .add(graphone));
    }

    /** The likeliest first. Empty for a word in another alphabet. */
    public List<String> of(String word) {
        if (!SPELLABLE.matcher(word).matches()) {
            return List.of();
        }
        boolean initials = INITIALS.matcher(word).matches();
        List<String> guesses = new ArrayList<>(initials ? List.of() : read(word));
        if (initials || (word.length() <= LONGEST_DOUBTFUL_INITIALS && !word.contains("'"))) {
            guesses.add(word.chars()
                    .mapToObj(letter -> LETTER_NAMES.get(letter - 'a'))
                    .collect(Collectors.joining(" ")));
        }
        return guesses;
    }

    private List<String> read(String word) {
        List<Guess> guesses = List.of(new Guess("", model.start(), 0));
        for (int i = 0; i < word.length(); i++) {
            guesses = extended(guesses, byLetter.getOrDefault(word.charAt(i), List.of()));
        }
        int end = model.wordId(LanguageModel.END);
        List<Guess> ended = best(guesses.stream()
                .filter(guess -> !guess.phones().isEmpty())
                .map(guess -> new Guess(guess.phones(), 0, guess.score() + model.score(guess.state(), end)))
                .toList());
        return ended.stream()
                .filter(guess -> guess.score() > ended.get(0).score() - CLOSE_GUESS)
                .map(guess -> guess.phones().strip())
                .distinct()
                .limit(MOST_GUESSES)
                .toList();
    }

    private List<Guess> extended(List<Guess> guesses, List<String> graphones) {
        List<Guess> longer = new ArrayList<>();
        for (String graphone : graphones) {
            int id = model.wordId(graphone);
            String phones = graphone.length() == 1 ? "" : " " + Graphones.phonesOf(graphone);
            for (Guess guess : guesses) {
                longer.add(new Guess(
                        guess.phones() + phones,
                        model.next(guess.state(), id),
                        guess.score() + model.score(guess.state(), id)));
            }
        }
        return best(longer);
    }

    private static List<Guess> best(List<Guess> guesses) {
        return guesses.stream()
                .sorted(comparingDouble(guess -> -guess.score()))
                .limit(BEAM)
                .toList();
    }
}
