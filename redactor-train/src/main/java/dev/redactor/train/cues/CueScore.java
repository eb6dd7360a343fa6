package dev.redactor.train.cues;

import dev.redactor.core.dialogue.Cue;
import dev.redactor.nlu.cues.LogisticCues;
import dev.redactor.train.cues.Evidence.Kind;
import java.util.List;
import java.util.function.BiPredicate;
import java.util.function.Predicate;

/** How a classifier's readings compare with what the transcripts show. */
public record CueScore(Share secretsMissed, Share maskedTakenForHarmless, Share harmlessMissed, Share falseCues) {
    /** A missed secret may leak, and the other mistakes mostly delay or mask some ordinary words. */
    private static final int COST_OF_A_SECRET = 3;

    public record Share(long count, long of) {}

    private record Reading(Evidence evidence, Cue cue) {}

    static CueScore of(LogisticCues classifier, List<Evidence> evidence) {
        List<Reading> readings = evidence.stream()
                .map(each -> new Reading(each, Evidence.reading(each.phrase().odds(classifier))))
                .toList();
        BiPredicate<Evidence, Cue> wrong = (shown, cue) -> !shown.cues().contains(cue);
        return new CueScore(
                share(readings, Kind.SECRET::equals, wrong),
                share(readings, kind -> kind == Kind.SECRET || kind == Kind.MASKED, (shown, cue) -> cue.isHarmless()),
                share(readings, Kind.HARMLESS::equals, wrong),
                share(readings, Kind.OTHER::equals, wrong));
    }

    boolean isAsSafeAs(CueScore other) {
        return secretsMissed.count() <= other.secretsMissed.count()
                && maskedTakenForHarmless.count() <= other.maskedTakenForHarmless.count();
    }

    long mistakes() {
        return COST_OF_A_SECRET * secretsMissed.count() + harmlessMissed.count() + falseCues.count();
    }

    private static Share share(List<Reading> readings, Predicate<Kind> kind, BiPredicate<Evidence, Cue> counted) {
        List<Reading> ofKind = readings.stream()
                .filter(each -> kind.test(each.evidence().kind()))
                .toList();
        return new Share(
                ofKind.stream()
                        .filter(each -> counted.test(each.evidence(), each.cue()))
                        .count(),
                ofKind.size());
    }
}
