package dev.redactor.asr.decoder;

import dev.redactor.asr.StreamingModels;
import dev.redactor.asr.acoustic.AcousticModel;
import dev.redactor.core.Frames;
import dev.redactor.core.evidence.Utterance;
import dev.redactor.core.evidence.Word;
import java.util.ArrayList;
import java.util.List;

/** A beam search through the lexicon and the language model, frame by frame, that keeps a word lattice. */
public final class Decoder {
    /** Neighbouring frames say much the same, so each counts for less than a word's language-model score. */
    private static final float ACOUSTIC_SCALE = 0.4f;

    private static final float PRIOR_SCALE = 0.5f;
    private static final float NUMBER_SCALE = 0.3f;
    /** The number head is never trusted beyond this. */
    private static final float NUMBER_FLOOR = 0.02f;

    private static final float BEAM = 16;
    private static final float WORD_BEAM = 12;
    private static final int MOST_TOKENS = 150;
    /** The agent's words are only a second opinion on a cue. */
    private static final int MOST_AGENT_TOKENS = 100;

    private static final int MOST_JUNCTIONS = 8;
    /** A digit shorter than this is nearly always a splinter of its neighbour. */
    private static final int SHORTEST_DIGIT = Frames.ofMs(140);

    private static final float SPLINTER_COST = 1.5f;
    /** Digits in a string are far likelier to be swallowed than invented. */
    private static final float DIGIT_BONUS = 1;

    private static final int MOST_HYPOTHESES = 12;

    private final boolean readsValues;

    private final AcousticModel model;
    private final SoundTree tree;
    private final LanguageModel language;
    private final float[] emissions = new float[SoundTree.SOUNDS];
    private final List<Junction> junctions = new ArrayList<>();
    private Tokens tokens = new Tokens();
    private Tokens spare = new Tokens();
    private float beam;
    private float ceiling;

    private int start;
    private int frame;
    private boolean heardNumber;

    /** With {@code readsValues}, an utterance that holds a number also gets alternatives. */
    public Decoder(StreamingModels models, boolean readsValues) {
        this.readsValues = readsValues;
        model = models.acoustic();
        tree = models.lexicon().tree;
        language = models.language();
    }

    public void begin(int firstFrame) {
        start = frame = firstFrame;
        heardNumber = false;
        ceiling = 0;

        tokens.clear();
        junctions.clear();
        junctions.add(new Junction(firstFrame, language.start(), ceiling));
    }

    public void accept(float[] logPosteriors, float numberProbability) {
        weigh(logPosteriors, numberProbability);

        Tokens previous = tokens;
        tokens = spare;
        spare = previous;
        tokens.clear();
        float cutOff = previous.cutOff(BEAM, readsValues ? MOST_TOKENS : MOST_AGENT_TOKENS);
        beam = BEAM;
        if (previous.size > 0) {
            beam = Math.min(BEAM, previous.bestScore() - cutOff + 1); // No use making tokens that the next cut drops.
            extend(previous, previous.best); // The best first, so that the beam bites from the start.
        }
        for (int token = 0; token < previous.size; token++) {
            if (previous.scores[token] >= cutOff) {
                extend(previous, token);
            }
        }
        for (Junction junction : junctions) {
            enterChildren(SoundTree.ROOT, junction, junction.score());
        }
        frame++;
        endWords();
    }

    /** The finished words on the best path so far. */
    public List<Word> partial() {
        return tokens.size == 0 ? List.of() : tokens.origins[tokens.best].bestWords();
    }

    public Utterance finish() {
        List<Junction> ends = junctions.isEmpty() ? List.of(tokens.origins[tokens.best]) : junctions;
        return new Utterance(start, frame, BestPaths.through(ends, readsValues && heardNumber ? MOST_HYPOTHESES : 1));
    }

    private void weigh(float[] logPosteriors, float number) {
        float odds = NUMBER_SCALE * (float) Math.log((number + NUMBER_FLOOR) / (1 - number + NUMBER_FLOOR));
        float numberCost = Math.max(0, -odds);
        float otherCost = Math.max(0, odds);
        float best = Float.NEGATIVE_INFINITY;
        for (int state = 0; state < AcousticModel.STATES; state++) {
            float emission = ACOUSTIC_SCALE * (logPosteriors[state] - PRIOR_SCALE * model.logPrior(state));
            best = emission > best ? emission : best;
            emissions[state] = emission - (state == AcousticModel.SILENCE ? 0 : otherCost);
            emissions[AcousticModel.STATES + state] = emission - numberCost;
        }
        ceiling += best;
        heardNumber |= odds > 0;
    }

    private void extend(Tokens from, int token) {
        int node = from.nodes[token];
        enter(node, from.origins[token], from.scores[token]);
        enterChildren(node, from.origins[token], from.scores[token] - tree.lookAhead(node));
    }

    private void enterChildren(int node, Junction origin, float before) {
        for (int child = tree.firstChild(node), end = tree.firstChild(node + 1); child < end; child++) {
            enter(child, origin, before + tree.lookAhead(child));
        }
    }

    private void enter(int node, Junction origin, float before) {
        float score = before + emissions[tree.sound(node)];
        if (score > tokens.bestScore() - beam) {
            tokens.offer(node, origin, score);
        }
    }

    private void endWords() {
        junctions.clear();
        float cutOff = tokens.bestScore() - WORD_BEAM;
        for (int token = 0; token < tokens.size; token++) {
            int node = tokens.nodes[token];
            for (int i = tree.firstEnd(node); tokens.scores[token] > cutOff && i < tree.firstEnd(node + 1); i++) {
                Lexicon.Entry word = tree.end(i);
                Junction origin = tokens.origins[token];
                float score = tokens.scores[token] - tree.lookAhead(node);
                float misfit = ceiling - origin.ceiling - (score - origin.score());
                if (!word.isSilence()) {
                    score += language.score(origin.state, word.wordId());
                }
                if (tree.isInNumber(node)) {
                    score += DIGIT_BONUS - SPLINTER_COST * Math.max(0, SHORTEST_DIGIT - (frame - origin.frame));
                }
                if (score > cutOff) {
                    int state = word.isSilence() ? origin.state : language.next(origin.state, word.wordId());
                    junction(state).add(new Junction.Arc(origin, word, score, misfit));
                }
            }
        }
        if (junctions.size() > MOST_JUNCTIONS) {
            junctions.sort((a, b) -> Float.compare(b.score(), a.score()));
            junctions.subList(MOST_JUNCTIONS, junctions.size()).clear();
        }
    }

    private Junction junction(int state) {
        for (Junction junction : junctions) {
            if (junction.state == state) {
                return junction;
            }
        }
        Junction junction = new Junction(frame, state, ceiling);
        junctions.add(junction);
        return junction;
    }
}
