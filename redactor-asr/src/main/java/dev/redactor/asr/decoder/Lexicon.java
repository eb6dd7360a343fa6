package dev.redactor.asr.decoder;

import static java.util.Objects.requireNonNull;

import dev.redactor.asr.acoustic.AcousticModel;
import dev.redactor.core.evidence.NumberWords;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * The pronunciations as a tree of phone states. Number words stand in it twice, once in a branch of their own that
 * the network's number probability favours.
 */
public final class Lexicon {
    public static final String FILE = "lexicon.txt.gz";

    /** One pronunciation. Silence has no id in the language model. */
    record Entry(String text, int wordId, int[] states) {
        boolean isSilence() {
            return wordId < 0;
        }
    }

    static final class Node {
        final int id;
        final int state;
        final boolean inNumber;
        // Most nodes have one child and no end, which immutable lists hold in the least room.
        List<Node> children = List.of();
        List<Entry> ends = List.of();
        /** The best unigram score below here, so that rare words are pruned before their end. */
        float lookAhead = Float.NEGATIVE_INFINITY;

        Node(int id, int state, boolean inNumber) {
            this.id = id;
            this.state = state;
            this.inNumber = inNumber;
        }
    }

    final Node root = new Node(0, AcousticModel.SILENCE, false);
    final Node silence = new Node(1, AcousticModel.SILENCE, false);
    private final Map<String, int[]> firstPronunciations = new HashMap<>();
    private int nodes = 2;

    /** Each line is a word and its phones. Words that the language model lacks are left out. */
    public Lexicon(Stream<String> lines, List<String> phones, LanguageModel language) {
        silence.lookAhead = 0;
        silence.ends = List.of(new Entry("", -1, new int[0]));
        lines.forEach(line -> {
            String[] fields = line.split(" ", -1);
            Entry entry = new Entry(fields[0], language.wordId(fields[0]), states(fields, phones));
            if (entry.wordId() >= 0) {
                firstPronunciations.putIfAbsent(entry.text(), entry.states());
                add(entry, false, language.unigram(entry.wordId()));
                if (NumberWords.contains(entry.text())) {
                    add(entry, true, language.unigram(entry.wordId()));
                }
            }
        });
    }

    public boolean has(String word) {
        return firstPronunciations.containsKey(word);
    }

    /** A word's first pronunciation. */
    public int[] states(String word) {
        return requireNonNull(firstPronunciations.get(word));
    }

    private static int[] states(String[] fields, List<String> phones) {
        int[] states = new int[2 * (fields.length - 1)];
        for (int i = 0; i < states.length; i++) {
            int phone = phones.indexOf(fields[1 + i / 2]);
            if (phone < 0) {
                throw new IllegalArgumentException("unknown phone");
            }
            states[i] = 1 + 2 * phone + i % 2;
        }
        return states;
    }

    private void add(Entry entry, boolean inNumber, float unigram) {
        Node node = root;
        for (int state : entry.states()) {
            node = child(node, state, inNumber);
            node.lookAhead = Math.max(node.lookAhead, unigram);
        }
        node.ends = plus(node.ends, entry);
    }

    private Node child(Node parent, int state, boolean inNumber) {
        for (Node child : parent.children) {
            if (child.state == state && child.inNumber == inNumber) {
                return child;
            }
        }
        Node child = new Node(nodes++, state, inNumber);
        parent.children = plus(parent.children, child);
        return child;
    }

    private static <T> List<T> plus(List<T> list, T item) {
        List<T> longer = new ArrayList<>(list);
        longer.add(item);
        return List.copyOf(longer);
    }
}
