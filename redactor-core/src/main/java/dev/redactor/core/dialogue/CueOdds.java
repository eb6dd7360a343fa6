package dev.redactor.core.dialogue;

import java.util.Comparator;
import java.util.EnumMap;
import java.util.Map;
import java.util.function.Predicate;

/** The probability of each {@link Cue}. */
public record CueOdds(Map<Cue, Double> odds) {
    private static final double SECOND_OPINION_FLOOR = 0.02;

    public double of(Cue cue) {
        return odds.getOrDefault(cue, 0.0);
    }

    public double ofAny(Predicate<Cue> group) {
        return odds.keySet().stream().filter(group).mapToDouble(this::of).sum();
    }

    /** These odds, tilted by a second opinion that may be nonsense and so can rule nothing out. */
    public CueOdds weighedBy(CueOdds second) {
        Map<Cue, Double> weighed = new EnumMap<>(Cue.class);
        odds.forEach((cue, first) -> weighed.put(cue, first * Math.sqrt(second.of(cue) + SECOND_OPINION_FLOOR)));
        double total = weighed.values().stream().mapToDouble(weight -> weight).sum();
        weighed.replaceAll((cue, weight) -> weight / total);
        return new CueOdds(weighed);
    }

    public Cue likeliest(Predicate<Cue> group) {
        return odds.keySet().stream()
                .filter(group)
                .max(Comparator.comparingDouble(this::of))
                .orElse(Cue.NONE);
    }
}
