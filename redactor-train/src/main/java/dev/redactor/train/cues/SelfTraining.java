package dev.redactor.train.cues;

import static java.util.Comparator.comparingDouble;

import dev.redactor.core.dialogue.Cue;
import dev.redactor.core.dialogue.CueOdds;
import dev.redactor.nlu.cues.LogisticCues;
import dev.redactor.train.cues.Evidence.Kind;
import dev.redactor.train.cues.SiteWeights.Example;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;

/**
 * Uncertainty-aware self-training (Mukherjee and Awadallah, 2020). The teacher reads each phrase several times, with
 * words misheard at random in place of dropout. From each cue's phrases it picks mostly easy ones, on which the
 * readings agree, and some hard ones. The student trusts a label the less, the more its probability varied.
 */
final class SelfTraining {
    private static final int ROUNDS = 3;
    private static final int READINGS = 6;
    private static final double ERROR_RATE = 0.1;

    private static final double EASY_SHARE = 0.6;
    private static final double HARD_SHARE = 0.2;
    /** The shares are of a cue's phrases, up to this many, so that the common cues do not swamp the rare. */
    private static final int MOST_OF_A_CUE = 1000;

    /** A label needs this much of the teacher's odds. A harmless cue lets digits through, so it needs the most. */
    private static final double LEAST_ODDS = 0.3;

    private static final double LEAST_ODDS_OF_HARMLESS = 0.5;
    /** For a label that the transcript bears out, which automatic masking may still have got wrong. */
    private static final double LEAST_ODDS_BORNE_OUT = 0.02;
    /** A label whose odds vary this much between readings counts half. */
    private static final double HALVING_VARIANCE = 0.1;

    /** {@code doubt} is the mutual information between the reading and the cue (BALD), from 0 to 1. */
    private record Guess(Example example, Cue likeliest, double doubt) {}

    private final LogisticCues base;
    private final Mishearing mishearing;
    private final Random random = new Random(7);

    SelfTraining(LogisticCues base, Mishearing mishearing) {
        this.base = base;
        this.mishearing = mishearing;
    }

    LogisticCues train(LogisticCues firstTeacher, List<Example> labelled, List<Evidence> unlabelled) {
        LogisticCues teacher = firstTeacher;
        for (int round = 0; round < ROUNDS; round++) {
            Map<Cue, List<Guess>> byCue = new LinkedHashMap<>();
            for (Evidence evidence : unlabelled) {
                guess(evidence, teacher)
                        .ifPresent(guess -> byCue.computeIfAbsent(guess.likeliest(), cue -> new ArrayList<>())
                                .add(guess));
            }
            List<Example> examples = new ArrayList<>(labelled);
            for (List<Guess> guesses : byCue.values()) {
                int count = Math.min(MOST_OF_A_CUE, guesses.size());
                draw(guesses, EASY_SHARE * count, guess -> 1 - guess.doubt(), examples);
                draw(guesses, HARD_SHARE * count, Guess::doubt, examples);
            }
            teacher = SiteWeights.fit(base, examples, mishearing);
        }
        return teacher;
    }

    private Optional<Guess> guess(Evidence evidence, LogisticCues teacher) {
        List<CueOdds> readings = IntStream.range(0, READINGS)
                .mapToObj(reading -> mishearing
                        .of(evidence.phrase(), reading == 0 ? 0 : ERROR_RATE)
                        .odds(teacher))
                .toList();
        Map<Cue, Double> means = new LinkedHashMap<>();
        readings.forEach(
                reading -> reading.odds().forEach((cue, odds) -> means.merge(cue, odds / READINGS, Double::sum)));
        CueOdds mean = new CueOdds(means);
        // A masked number is never taken for harmless, and its question is not taught to be small talk.
        Cue likeliest = mean.likeliest(
                cue -> evidence.cues().contains(cue) && (evidence.kind() != Kind.MASKED || cue.isSecret()));
        boolean borneOut = evidence.kind() == Kind.SECRET || evidence.kind() == Kind.OTHER;
        Set<Cue> cues = evidence.kind() == Kind.MASKED ? Set.of(likeliest) : evidence.cues();
        double odds = mean.ofAny(cues::contains);
        if (odds < (borneOut ? LEAST_ODDS_BORNE_OUT : likeliest.isHarmless() ? LEAST_ODDS_OF_HARMLESS : LEAST_ODDS)) {
            return Optional.empty();
        }
        double variance = average(readings, reading -> Math.pow(reading.ofAny(cues::contains) - odds, 2));
        double doubt = (entropy(mean) - average(readings, SelfTraining::entropy)) / Math.log(READINGS);
        Example example = new Example(evidence.phrase(), cues, 1 / (1 + variance / HALVING_VARIANCE));
        return Optional.of(new Guess(example, likeliest, Math.max(0, doubt)));
    }

    /** Moves guesses to the examples, each drawn with a chance in proportion to its appeal. */
    private void draw(List<Guess> guesses, double count, ToDoubleFunction<Guess> appeal, List<Example> examples) {
        double[] waits = guesses.stream()
                .mapToDouble(guess -> random.nextExponential() / appeal.applyAsDouble(guess))
                .toArray();
        Integer[] order = IntStream.range(0, waits.length).boxed().toArray(Integer[]::new);
        Arrays.sort(order, comparingDouble(place -> waits[place]));
        List<Guess> drawn = Arrays.stream(order).map(guesses::get).toList();
        int taken = Math.min(drawn.size(), (int) Math.ceil(count));
        drawn.subList(0, taken).forEach(guess -> examples.add(guess.example()));
        guesses.clear();
        guesses.addAll(drawn.subList(taken, drawn.size()));
    }

    private static double entropy(CueOdds odds) {
        return odds.odds().values().stream()
                .mapToDouble(chance -> chance > 0 ? -chance * Math.log(chance) : 0)
                .sum();
    }

    private static double average(List<CueOdds> readings, ToDoubleFunction<CueOdds> figure) {
        return readings.stream().mapToDouble(figure).average().orElse(0);
    }
}
