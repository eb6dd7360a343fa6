package dev.redactor.asr.decoder;

import static dev.redactor.asr.decoder.NGrams.ABSENT;
import static dev.redactor.asr.decoder.NGrams.EMPTY;

import dev.redactor.core.evidence.ModelText;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A back-off n-gram model of any order, read from ARPA text. A state is the longest known n-gram just seen. */
public final class LanguageModel {
    public static final String FILE = "language.arpa.gz";
    /** In a folder that was adapted to a site: the model that it started from. */
    public static final String GENERAL_FILE = "general.arpa.gz";

    public static final String START = "<s>";
    public static final String END = "</s>";

    private static final float LN_10 = (float) Math.log(10);
    /** For a word outside the vocabulary: about that of the rarest word inside it. */
    private static final float UNKNOWN_LOG_PROBABILITY = -14;

    private final @Nullable LanguageModel general;
    private final NGrams grams = new NGrams();
    private float[] logProbability = new float[1];
    private float[] backOff = new float[1];
    private final int[] shorter;
    private final boolean[] isState;

    public LanguageModel(Stream<String> arpa) {
        this(arpa, null);
    }

    /** A site's model, which leaves {@link #fluency} to the general one. */
    public LanguageModel(Stream<String> arpa, @Nullable LanguageModel general) {
        this.general = general;
        read(arpa.iterator());
        if (wordId(START) == ABSENT || wordId(END) == ABSENT) {
            throw new IllegalArgumentException("no sentence marks");
        }
        shorter = grams.suffixes();
        isState = new boolean[grams.size()];
        for (int gram = 1; gram < grams.size(); gram++) {
            isState[grams.context(gram)] = true;
            isState[gram] = backOff[gram] != 0;
        }
    }

    public NGrams grams() {
        return grams;
    }

    /** The word's id, or -1. */
    public int wordId(String word) {
        return grams.wordId(word);
    }

    public int start() {
        return next(EMPTY, wordId(START));
    }

    float unigram(int word) {
        return score(EMPTY, word);
    }

    /** The natural-log probability of the word in this state. */
    public float score(int state, int word) {
        int gram = grams.find(state, word);
        return gram != ABSENT ? logProbability[gram] : backOff[state] + score(shorter[state], word);
    }

    /** An unknown word leaves no context. */
    public int next(int state, int word) {
        int gram = word == ABSENT ? EMPTY : grams.longestMatch(state, word, shorter);
        while (!isState[gram]) {
            gram = shorter[gram];
        }
        return gram;
    }

    /**
     * The mean natural-log probability per word of a phrase, which need not be finished. A fluent phrase is let through
     * after a cue, so a site's text, with its fillers and misreadings, has no say in it.
     */
    public double fluency(List<String> words) {
        if (general != null) {
            return general.fluency(words);
        }
        double total = 0;
        int state = start();
        for (String text : words) {
            int word = wordId(text);
            total += word == ABSENT ? UNKNOWN_LOG_PROBABILITY : score(state, word);
            state = next(state, word);
        }
        return words.isEmpty() ? UNKNOWN_LOG_PROBABILITY : total / words.size();
    }

    private void read(Iterator<String> arpa) {
        int order = 0;
        while (arpa.hasNext()) {
            String line = arpa.next();
            if (line.startsWith("\\end\\")) {
                return;
            }
            if (line.startsWith("\\") && line.contains("-grams:")) {
                order++;
            } else if (order > 0 && !line.isBlank()) {
                add(line, order);
            }
        }
        throw new IllegalArgumentException("no \\end\\ line");
    }

    private void add(String line, int order) {
        int start = skip(line, 0, true);
        int end = skip(line, start, false);
        float log10 = ModelText.decimal(line, start, end);
        int gram = EMPTY;
        for (int length = 1; length <= order; length++) {
            start = skip(line, end, true);
            end = skip(line, start, false);
            gram = extend(gram, line.substring(start, end), length, order);
        }
        if (gram == backOff.length) {
            logProbability = Arrays.copyOf(logProbability, 2 * gram);
            backOff = Arrays.copyOf(backOff, 2 * gram);
        }
        start = skip(line, end, true);
        logProbability[gram] = log10 * LN_10;
        backOff[gram] = start == line.length() ? 0 : ModelText.decimal(line, start, line.length()) * LN_10;
    }

    private int extend(int context, String text, int length, int order) {
        if (order == 1) {
            return grams.addWord(text);
        }
        int word = wordId(text);
        int gram = word == ABSENT ? ABSENT : length < order ? grams.find(context, word) : grams.add(context, word);
        if (gram == ABSENT) {
            throw new IllegalArgumentException("an n-gram comes before its parts");
        }
        return gram;
    }

    /** Toolkits differ in where they put tabs and where spaces. */
    private static int skip(String line, int from, boolean blanks) {
        int at = from;
        while (at < line.length() && (line.charAt(at) <= ' ') == blanks) {
            at++;
        }
        return at;
    }
}
