package dev.redactor.nlu.numbers;

import dev.redactor.core.Frames;
import dev.redactor.core.evidence.NumberWords;
import dev.redactor.core.evidence.PhraseReading;
import dev.redactor.core.evidence.Text;
import java.util.List;
import java.util.Set;

/** Judges whether a phrase that was read after a cue is ordinary talk, and not digits in disguise. */
final class PlainTalk {
    /** Mean log probability per word. Misread digits come out as word salad, which scores below this. */
    private static final double LEAST_FLUENCY = -6.5;
    /** A lone word is weak evidence, so it must be a common one. */
    private static final double LEAST_FLUENCY_OF_ONE_WORD = -6;
    /** Fewer words than this for the time taken means that some speech was not read. */
    private static final int MOST_FRAMES_A_WORD = Frames.ofMs(750);

    private static final int MOST_FRAMES_A_LETTER = Frames.ofMs(100);
    /** A phrase this short must not end in what may be a first digit: "it's for". */
    private static final int SHORT_PHRASE = 3;

    private static final Set<String> SOUND_LIKE_DIGITS = Set.copyOf(Text.words("one oh won when to too do tree free for"
            + " fore far fine fire sex sick ate hate hey mine night none owe hero cero uno dos tres cuatro cinco seis"
            + " siete ocho nueve"));

    private PlainTalk() {}

    static boolean is(PhraseReading reading, int frames, boolean insideValue) {
        List<String> words = reading.words();
        long digitLike = words.stream().filter(SOUND_LIKE_DIGITS::contains).count();
        boolean repeatsItself = words.size() > 2 * Set.copyOf(words).size();
        return words.size() >= (insideValue ? 2 : 1)
                && frames
                        <= words.stream()
                                .mapToInt(word -> Math.max(MOST_FRAMES_A_WORD, word.length() * MOST_FRAMES_A_LETTER))
                                .sum()
                && reading.fluency() >= (words.size() == 1 ? LEAST_FLUENCY_OF_ONE_WORD : LEAST_FLUENCY)
                && 3 * digitLike <= words.size() + 1
                && (words.size() > SHORT_PHRASE || !SOUND_LIKE_DIGITS.contains(words.get(words.size() - 1)))
                && !NumberWords.twoInARow(words)
                && !repeatsItself
                && words.stream().allMatch(word -> NumberWords.EVERYDAY.contains(word) || !NumberWords.contains(word));
    }
}
