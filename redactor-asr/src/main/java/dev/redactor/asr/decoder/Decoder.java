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
    private final Lexicon lexicon;
    private final LanguageModel language;
    private final float[] emissions = new float[AcousticModel.STATES];
    private final List<Junction> junctions = new ArrayList<>();
    private Tokens tokens = new Tokens();
    private Tokens spare = new Tokens();
    private float beam;
    private float numberCost;
    private float otherCost;
    private int start;
    private int frame;
    private boolean heardNumber;

    /** With {@code readsValues}, an utterance that holds a number also gets alternatives. */
    public Decoder(StreamingModels models, boolean readsValues) {
        this.readsValues = readsValues;
        model = models.acoustic();
        lexicon = models.lexicon();
        language = models.language();
    }

    public void begin(int firstFrame) {
        start = frame = firstFrame;
        heardNumber = false;

        tokens.clear();
        junctions.clear();
        junctions.add(new Junction(firstFrame, language.start()));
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
            enter(lexicon.silence, junction, junction.score());
            for (Lexicon.Node first : lexicon.root.children) {
                enter(first, junction, junction.score() + first.lookAhead);
            }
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
        for (int state = 0; state < emissions.length; state++) {
            emissions[state] = ACOUSTIC_SCALE * (logPosteriors[state] - PRIOR_SCALE * model.logPrior(state));
        }
        float odds = NUMBER_SCALE * (float) Math.log((number + NUMBER_FLOOR) / (1 - number + NUMBER_FLOOR));
        numberCost = Math.max(0, -odds);
        otherCost = Math.max(0, odds);
        heardNumber |= odds > 0;
    }

    private void extend(Tokens from, int token) {
        Lexicon.Node node = from.nodes[token];
        enter(node, from.origins[token], from.scores[token]);
        for (int i = 0; i < node.children.size(); i++) {
            Lexicon.Node child = node.children.get(i);
            enter(child, from.origins[token], from.scores[token] + child.lookAhead - node.lookAhead);
        }
    }

    private void enter(Lexicon.Node node, Junction origin, float before) {
        float cost = node.state == AcousticModel.SILENCE ? 0 : node.inNumber ? numberCost : otherCost;
        float score = before + emissions[node.state] - cost;
        if (score > tokens.bestScore() - beam) {
            tokens.offer(node, origin, score);
        }
    }

    private void endWords() {
        junctions.clear();
        float cutOff = tokens.bestScore() - WORD_BEAM;
        for (int token = 0; token < tokens.size; token++) {
            Lexicon.Node node = tokens.nodes[token];
            for (int i = 0; i < node.ends.size() && tokens.scores[token] > cutOff; i++) {
                Lexicon.Entry word = node.ends.get(i);
                Junction origin = tokens.origins[token];
                float score = tokens.scores[token] - node.lookAhead;
                if (!word.isSilence()) {
                    score += language.score(origin.state, word.wordId());
                }
                if (node.inNumber) {
                    score += DIGIT_BONUS - SPLINTER_COST * Math.max(0, SHORTEST_DIGIT - (frame - origin.frame));
                }
                if (score > cutOff) {
                    int state = word.isSilence() ? origin.state : language.next(origin.state, word.wordId());
                    junction(state).add(new Junction.Arc(origin, word, score));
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
        Junction junction = new Junction(frame, state);
        junctions.add(junction);
        return junction;
    }
}
