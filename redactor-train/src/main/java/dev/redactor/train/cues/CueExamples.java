package dev.redactor.train.cues;

import dev.redactor.core.Frames;
import dev.redactor.core.dialogue.Cue;
import dev.redactor.core.dialogue.History;
import dev.redactor.core.dialogue.Transaction;
import dev.redactor.core.evidence.Text;
import dev.redactor.core.values.SecretType;
import dev.redactor.nlu.cues.CueFeatures;
import dev.redactor.train.corpus.Turn;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;

/** Walks through dialogues as a live call would, and collects the classifier's features at each labelled turn. */
public final class CueExamples {
    public record Example(Set<String> features, Cue cue) {}

    private static final double[] ERROR_RATES = {0, 0.05, 0.15, 0.25};
    private static final int FRAMES_A_WORD = Frames.ofMs(500);
    /** Templated turns repeat thousands of times, and would otherwise drown the rest. */
    private static final int MOST_REPEATS = 12;

    /** A turn's own words must decide, so the history is often hidden. */
    private static final double WITHOUT_HISTORY = 0.4;
    /** Words that make no sense must change nothing. */
    private static final double GIBBERISH_SHARE = 0.05;

    /** A phrase that is read up to a number often takes in its first digits, misheard or not. */
    private static final double RUNS_ON = 0.25;

    private final Mishearing mishearing;
    private final Random random = new Random(2);
    private final Map<String, Integer> repeats = new HashMap<>();

    public CueExamples(Mishearing mishearing) {
        this.mishearing = mishearing;
    }

    /** Of the turns that cue nothing, only {@code plainShare} are kept. */
    public List<Example> of(List<List<Turn>> dialogues, double plainShare) {
        List<Example> examples = new ArrayList<>();
        for (List<Turn> dialogue : dialogues) {
            History history = new History();
            int frame = random.nextInt(2) * random.nextInt(Frames.ofMs(180_000));
            double errorRate = ERROR_RATES[random.nextInt(ERROR_RATES.length)];
            for (Turn turn : dialogue) {
                List<String> said = Text.words(turn.opening());
                List<String> heard = mishearing.of(said, errorRate);
                if (!heard.isEmpty() && random.nextDouble() < RUNS_ON) {
                    List<String> number = Text.words(turn.number());
                    heard.addAll(mishearing.of(number.subList(0, Math.min(number.size(), 1 + random.nextInt(2))), 0.6));
                }
                Cue cue = turn.cue();
                boolean kept = (cue != Cue.NONE && cue != Cue.MOVED_ON) || random.nextDouble() < plainShare;
                if (cue != null
                        && kept
                        && !heard.isEmpty()
                        && repeats.merge(said.toString(), 1, Integer::sum) <= MOST_REPEATS) {
                    History known = random.nextDouble() < WITHOUT_HISTORY ? new History() : history;
                    examples.add(new Example(CueFeatures.of(turn.speaker(), heard, known), cue));
                    if (random.nextDouble() < GIBBERISH_SHARE) {
                        List<String> gibberish = mishearing.gibberish(1 + random.nextInt(6));
                        examples.add(new Example(CueFeatures.of(turn.speaker(), gibberish, known), Cue.NONE));
                    }
                }
                frame += FRAMES_A_WORD * Text.words(turn.text()).size();
                history.said(heard, frame);
                follow(turn, history);
            }
        }
        return examples;
    }

    private void follow(Turn turn, History history) {
        if (turn.gave() != null) {
            history.gave(turn.gave());
        }
        if (turn.gave() == SecretType.CVV && random.nextBoolean()) {
            history.reported(random.nextInt(4) == 0 ? Transaction.DECLINED : Transaction.APPROVED);
        }
    }
}
