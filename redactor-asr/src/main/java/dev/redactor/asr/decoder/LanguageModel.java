package dev.redactor.asr.decoder;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** A back-off n-gram model of any order, read from ARPA text. A state is the longest known n-gram just seen. */
public final class LanguageModel {
    private static final float LN_10 = (float) Math.log(10);
    private static final int NO_CONTEXT = 0;
    /** For a word outside the vocabulary: about that of the rarest word inside it. */
    private static final float UNKNOWN_LOG_PROBABILITY = -14;

    private final Map<String, Integer> wordIds = new HashMap<>();
    private final LongIntMap extensions;
    private final float[] logProbability;
    private final float[] backOff;
    private final int[] shorter;
    private final boolean[] isContext;
    private int grams = 1;

    public LanguageModel(Stream<String> arpa) {
        List<String> entries = arpa.filter(line -> line.indexOf('\t') > 0).toList();
        extensions = new LongIntMap(entries.size());
        logProbability = new float[entries.size() + 1];
        backOff = new float[entries.size() + 1];
        shorter = new int[entries.size() + 1];
        isContext = new boolean[entries.size() + 1];
        isContext[NO_CONTEXT] = true;
        entries.forEach(line -> add(line.split("\t", -1)));
        if (wordId("<s>") < 0 || wordId("</s>") < 0) {
            throw new IllegalArgumentException("no sentence marks");
        }
    }

    /** The word's id, or -1. */
    int wordId(String word) {
        return wordIds.getOrDefault(word, -1);
    }

    int start() {
        return next(NO_CONTEXT, wordId("<s>"));
    }

    float unigram(int word) {
        return score(NO_CONTEXT, word);
    }

    /** The natural-log probability of the word in this state. */
    float score(int state, int word) {
        int gram = extensions.get(LongIntMap.pair(state, word));
        return gram != LongIntMap.ABSENT ? logProbability[gram] : backOff[state] + score(shorter[state], word);
    }

    int next(int state, int word) {
        int gram = longestMatch(state, word);
        while (!isContext[gram]) {
            gram = shorter[gram];
        }
        return gram;
    }

    /** The mean natural-log probability per word of a phrase, which need not be finished. */
    public double fluency(List<String> words) {
        double total = 0;
        int state = start();
        for (String text : words) {
            int word = wordId(text);
            total += word < 0 ? UNKNOWN_LOG_PROBABILITY : score(state, word);
            state = word < 0 ? NO_CONTEXT : next(state, word);
        }
        return words.isEmpty() ? UNKNOWN_LOG_PROBABILITY : total / words.size();
    }

    private int longestMatch(int state, int word) {
        int gram = extensions.get(LongIntMap.pair(state, word));
        return gram != LongIntMap.ABSENT ? gram : longestMatch(shorter[state], word);
    }

    private void add(String[] fields) {
        String[] words = fields[1].split(" ", -1);
        if (words.length == 1) {
            wordIds.putIfAbsent(words[0], wordIds.size());
        }
        int context = NO_CONTEXT;
        for (int i = 0; i < words.length - 1; i++) {
            context = extensions.get(LongIntMap.pair(context, wordId(words[i])));
        }
        int word = wordId(words[words.length - 1]);
        if (word < 0 || context == LongIntMap.ABSENT) {
            throw new IllegalArgumentException("an n-gram comes before its parts");
        }
        int gram = grams++;
        logProbability[gram] = Float.parseFloat(fields[0]) * LN_10;
        backOff[gram] = fields.length > 2 ? Float.parseFloat(fields[2]) * LN_10 : 0;
        shorter[gram] = context == NO_CONTEXT ? NO_CONTEXT : longestMatch(shorter[context], word);
        isContext[context] = true;
        extensions.put(LongIntMap.pair(context, word), gram);
    }
}
