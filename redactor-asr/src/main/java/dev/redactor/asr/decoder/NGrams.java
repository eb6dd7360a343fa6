package dev.redactor.asr.decoder;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * A vocabulary and a set of n-grams over it, as a tree in flat arrays: each n-gram is a shorter one, its context, and
 * one more word. Words and n-grams are numbered as they are added. All words come first, and each is a 1-gram.
 */
public final class NGrams {
    /** The n-gram of no words. */
    public static final int EMPTY = 0;

    public static final int ABSENT = -1;

    private final List<String> vocabulary = new ArrayList<>();
    private final Map<String, Integer> wordIds = new HashMap<>();
    /** The context in the upper half, and the last word in the lower. */
    private long[] parts = new long[1024];
    /** An open hash table of the longer n-grams, never over half full. */
    private int[] slots = new int[2 * parts.length];

    private int size = 1;

    public List<String> vocabulary() {
        return Collections.unmodifiableList(vocabulary);
    }

    /** Counts {@link #EMPTY} too. */
    public int size() {
        return size;
    }

    public int wordId(String word) {
        return wordIds.getOrDefault(word, ABSENT);
    }

    /** Returns the word's 1-gram. */
    public int addWord(String word) {
        if (size != vocabulary.size() + 1) {
            throw new IllegalArgumentException("a 1-gram comes after longer n-grams");
        }
        if (wordIds.putIfAbsent(word, vocabulary.size()) == null) {
            append(EMPTY, vocabulary.size());
            vocabulary.add(word);
        }
        return find(EMPTY, wordId(word));
    }

    /** Returns the n-gram, which may have been there before. */
    public int add(int context, int word) {
        int gram = find(context, word);
        if (gram == ABSENT) {
            gram = append(context, word);
            slots[slot(parts[gram])] = gram;
        }
        return gram;
    }

    public int find(int context, int word) {
        if (context == EMPTY) {
            return word + 1;
        }
        int gram = slots[slot(LongIntMap.pair(context, word))];
        return gram == EMPTY ? ABSENT : gram;
    }

    public int context(int gram) {
        return (int) (parts[gram] >>> Integer.SIZE);
    }

    public int lastWord(int gram) {
        return (int) parts[gram];
    }

    public int length(int gram) {
        return gram == EMPTY ? 0 : 1 + length(context(gram));
    }

    /** For each n-gram, the longest shorter one that it ends in. Shorter n-grams must have been added first. */
    public int[] suffixes() {
        int[] suffixes = new int[size];
        for (int gram = vocabulary.size() + 1; gram < size; gram++) {
            suffixes[gram] = longestMatch(suffixes[context(gram)], lastWord(gram), suffixes);
        }
        return suffixes;
    }

    /** The longest n-gram that this context and word end in. */
    int longestMatch(int context, int word, int[] suffixes) {
        int gram = find(context, word);
        return gram != ABSENT ? gram : longestMatch(suffixes[context], word, suffixes);
    }

    private int append(int context, int word) {
        if (size == parts.length) {
            parts = Arrays.copyOf(parts, 2 * size);
            slots = new int[2 * parts.length];
            for (int gram = vocabulary.size() + 1; gram < size; gram++) {
                slots[slot(parts[gram])] = gram;
            }
        }
        parts[size] = LongIntMap.pair(context, word);
        return size++;
    }

    private int slot(long key) {
        int slot = LongIntMap.firstSlot(key, slots.length);
        while (slots[slot] != EMPTY && parts[slots[slot]] != key) {
            slot = (slot + 1) & (slots.length - 1);
        }
        return slot;
    }
}
