package dev.redactor.asr.decoder;

import static java.util.Objects.requireNonNull;

import dev.redactor.asr.acoustic.AcousticModel;
import dev.redactor.core.evidence.NumberWords;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * The pronunciations. Number words stand in their tree twice, once in a branch of their own that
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

    final SoundTree tree;
    private final Map<String, int[]> firstPronunciations = new HashMap<>();

    /** Each line is a word and its phones. Words that the language model lacks are left out. */
    public Lexicon(Stream<String> lines, List<String> phones, LanguageModel language) {
        SoundTree.Branch root = new SoundTree.Branch(AcousticModel.SILENCE);
        root.add(new Entry("", -1, new int[] {AcousticModel.SILENCE}), false, 0);
        lines.forEach(line -> {
            String[] fields = line.split(" ", -1);
            Entry entry = new Entry(fields[0], language.wordId(fields[0]), states(fields, phones));
            if (entry.wordId() >= 0) {
                firstPronunciations.putIfAbsent(entry.text(), entry.states());
                root.add(entry, false, language.unigram(entry.wordId()));
                if (NumberWords.contains(entry.text())) {
                    root.add(entry, true, language.unigram(entry.wordId()));
                }
            }
        });
        tree = new SoundTree(root);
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
}
