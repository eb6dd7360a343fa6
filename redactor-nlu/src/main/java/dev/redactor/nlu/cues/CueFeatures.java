package dev.redactor.nlu.cues;

import dev.redactor.core.Side;
import dev.redactor.core.dialogue.History;
import dev.redactor.core.evidence.Text;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** What the classifier looks at: 1- to 3-grams of the last twenty words of both sides, and the call's state. */
public final class CueFeatures {
    private static final int LONGEST_GRAM = 3;
    /** The last words count twice, because of two things named in a turn the later is usually the one asked for. */
    private static final int ENDING_WORDS = 5;

    private static final String CONSONANTS = "bpdtgkcqfvszxjmnlr";
    /** What each of those sounds like on a telephone, where voicing is easily lost. */
    private static final String SOUNDS = "ppttkkkkffsssjnnlr";

    private static final int SOUND_GRAM = 3;
    private static final int OPENING_SECONDS = 20;
    private static final int MIDDLE_SECONDS = 90;
    /** The numbers that name a value ("three digit code"); all others look alike. */
    private static final Map<String, String> TELLING =
            Map.of("3", "three", "4", "four", "5", "five", "9", "nine", "15", "fifteen", "16", "sixteen", "1", "one");

    private CueFeatures() {}

    public static Set<String> of(Side speaker, List<String> phrase, History history) {
        int length = Math.min(History.WORDS, phrase.size());
        List<String> earlier = Text.last(History.WORDS - length, history.words());
        Set<String> features = ofWording(speaker, phrase);
        features.add(who(speaker));
        features.add(who(speaker) + " length " + Integer.highestOneBit(length));
        addGrams("earlier", earlier, features);
        int seconds = history.seconds();
        features.add("time " + (seconds < OPENING_SECONDS ? "opening" : seconds < MIDDLE_SECONDS ? "middle" : "late"));
        history.values().forEach(type -> features.add("has " + type));
        features.add("after " + history.lastValue());
        features.add("transaction " + history.transaction());
        return features;
    }

    /** The features that the phrase's own words make. */
    public static Set<String> ofWording(Side speaker, List<String> phrase) {
        List<String> words = new ArrayList<>();
        Text.last(History.WORDS, phrase).forEach(word -> words.add(normalised(word)));
        Set<String> features = new HashSet<>();
        addGrams("said", words, features);
        words.forEach(word -> features.add(who(speaker) + " " + word));
        words.forEach(word -> features.add("stem " + word.substring(0, Math.min(5, word.length()))));
        addSounds(words, features);
        addGrams("ends", Text.last(ENDING_WORDS, words), features);
        features.add(who(speaker) + " last " + Text.last(1, words));
        return features;
    }

    private static String who(Side speaker) {
        return speaker == Side.AGENT ? "agent" : "caller";
    }

    /** Runs of consonants across word boundaries, which survive most mishearings: "see the vee" is near "CVV". */
    private static void addSounds(List<String> words, Set<String> features) {
        StringBuilder sounds = new StringBuilder();
        for (String word : words) {
            boolean spelled = word.length() <= 4 && word.chars().noneMatch(letter -> "aeiouy".indexOf(letter) >= 0);
            for (int i = 0; i < word.length(); i++) {
                char letter = word.charAt(i);
                boolean soft = spelled || (i + 1 < word.length() && "eiy".indexOf(word.charAt(i + 1)) >= 0);
                int consonant = CONSONANTS.indexOf(letter);
                if (consonant >= 0 && (spelled || i == 0 || word.charAt(i - 1) != letter)) {
                    sounds.append(letter == 'c' && soft ? 's' : SOUNDS.charAt(consonant));
                }
            }
        }
        for (int i = 0; i + SOUND_GRAM <= sounds.length(); i++) {
            features.add("sound " + sounds.substring(i, i + SOUND_GRAM));
        }
    }

    private static String normalised(String word) {
        String spelled = TELLING.getOrDefault(word, word);
        return Text.isNumeral(spelled) ? "#" : spelled;
    }

    private static void addGrams(String prefix, List<String> words, Set<String> features) {
        for (int first = 0; first < words.size(); first++) {
            String gram = prefix;
            for (int i = first; i < Math.min(words.size(), first + LONGEST_GRAM); i++) {
                gram += " " + words.get(i);
                features.add(gram);
            }
        }
    }
}
