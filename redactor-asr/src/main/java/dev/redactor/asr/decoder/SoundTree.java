package dev.redactor.asr.decoder;

import dev.redactor.asr.acoustic.AcousticModel;
import java.util.ArrayList;
import java.util.List;

/**
 * The pronunciations as a tree of sounds, in one array, since the search's time goes to cache misses. A sound is a
 * phone state, plus {@link AcousticModel#STATES} inside the number words' own branch. Nodes are numbered breadth first,
 * so a node's children, and the words that end at it, run up to those of the next node.
 */
final class SoundTree {
    static final int ROOT = 0;
    static final int SOUNDS = 2 * AcousticModel.STATES;

    private static final int SOUND = 0;
    private static final int LOOK_AHEAD = 1;
    private static final int FIRST_CHILD = 2;
    private static final int FIRST_END = 3;
    private static final int FIELDS = 4;

    /** A node of the tree while it grows. */
    static final class Branch {
        private final int sound;
        private final List<Branch> children = new ArrayList<>(1);
        private final List<Lexicon.Entry> ends = new ArrayList<>(0);
        private float lookAhead = Float.NEGATIVE_INFINITY;

        Branch(int sound) {
            this.sound = sound;
        }

        void add(Lexicon.Entry entry, boolean inNumber, float unigram) {
            Branch branch = this;
            for (int state : entry.states()) {
                branch = branch.child(state + (inNumber ? AcousticModel.STATES : 0));
                branch.lookAhead = Math.max(branch.lookAhead, unigram);
            }
            branch.ends.add(entry);
        }

        private Branch child(int next) {
            for (Branch child : children) {
                if (child.sound == next) {
                    return child;
                }
            }
            children.add(new Branch(next));
            return children.get(children.size() - 1);
        }
    }

    private final int[] nodes;
    private final List<Lexicon.Entry> ends = new ArrayList<>();

    SoundTree(Branch root) {
        List<Branch> branches = new ArrayList<>(List.of(root));
        for (int node = 0; node < branches.size(); node++) {
            branches.addAll(branches.get(node).children);
        }
        nodes = new int[FIELDS * (branches.size() + 1)];
        nodes[FIRST_CHILD] = ROOT + 1;
        for (int node = 0; node < branches.size(); node++) {
            Branch branch = branches.get(node);
            ends.addAll(branch.ends);
            nodes[FIELDS * node + SOUND] = branch.sound;
            nodes[FIELDS * node + LOOK_AHEAD] = Float.floatToRawIntBits(branch.lookAhead);
            nodes[FIELDS * (node + 1) + FIRST_CHILD] = firstChild(node) + branch.children.size();
            nodes[FIELDS * (node + 1) + FIRST_END] = ends.size();
        }
    }

    int sound(int node) {
        return nodes[FIELDS * node + SOUND];
    }

    boolean isInNumber(int node) {
        return sound(node) >= AcousticModel.STATES;
    }

    /** The best unigram score below the node, so that rare words are pruned before their end. */
    float lookAhead(int node) {
        return Float.intBitsToFloat(nodes[FIELDS * node + LOOK_AHEAD]);
    }

    int firstChild(int node) {
        return nodes[FIELDS * node + FIRST_CHILD];
    }

    int firstEnd(int node) {
        return nodes[FIELDS * node + FIRST_END];
    }

    Lexicon.Entry end(int index) {
        return ends.get(index);
    }
}
