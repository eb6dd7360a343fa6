package dev.redactor.core.dialogue;

import java.util.Comparator;
import java.util.EnumMap;
import java.util.Map;
import java.util.function.Predicate;

/** The probability of each {@link Cue}. */
public record CueOdds(Map<Cue, Double> odds) {
    public double of(Cue cue) {
        return odds.getOrDefault(cue, 0.0);
    }

    public double ofAny(Predicate<Cue> group) {
        return odds.keySet().stream().filter(group).mapToDouble(this::of).sum();
    }

    public CueOdds mixedWith(CueOdds other, double otherWeight) {
        Map<Cue, Double> mixed = new EnumMap<>(Cue.class);
        for (Cue cue : Cue.values()) {
            mixed.put(cue, (1 - otherWeight) * of(cue) + otherWeight * other.of(cue));
        }
        return new CueOdds(mixed);
    }

    public Cue likeliest(Predicate<Cue> group) {
        return odds.keySet().stream()
                .filter(group)
                .max(Comparator.comparingDouble(this::of))
                .orElse(Cue.NONE);
    }
}
