package dev.redactor.asr.decoder;

import static java.util.Objects.requireNonNull;

import dev.redactor.core.evidence.Hypothesis;
import dev.redactor.core.evidence.Word;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The best distinct word sequences through a lattice, with each word's posterior among them. */
final class BestPaths {
    private record Trail(@Nullable Trail before, @Nullable Word word, float score, long wording) {}

    private final int most;
    private final IdentityHashMap<Junction, List<Trail>> known = new IdentityHashMap<>();

    private BestPaths(int most) {
        this.most = most;
    }

    static List<Hypothesis> through(List<Junction> ends, int most) {
        BestPaths search = new BestPaths(most);
        List<Trail> trails = search.best(
                ends.stream().flatMap(end -> search.to(end).stream()).toList());
        List<Hypothesis> hypotheses = Hypothesis.normalised(trails.stream()
                .map(trail -> new Hypothesis(words(trail), trail.score()))
                .toList());
        return hypotheses.stream()
                .map(each -> each.withConfidences(word -> Hypothesis.posterior(word, hypotheses)))
                .toList();
    }

    private List<Trail> to(Junction junction) {
        List<Trail> trails = known.get(junction);
        if (trails == null) {
            trails = junction.arcs.isEmpty() ? List.of(new Trail(null, null, 0, 0)) : best(extended(junction));
            known.put(junction, trails);
        }
        return trails;
    }

    private List<Trail> extended(Junction junction) {
        List<Trail> trails = new ArrayList<>();
        for (Junction.Arc arc : most == 1 ? List.of(requireNonNull(junction.best)) : junction.arcs) {
            Word word = arc.word().isSilence() ? null : junction.wordOf(arc);
            for (Trail before : to(arc.from())) {
                float score = before.score() + arc.score() - arc.from().score();
                long wording = word == null
                        ? before.wording()
                        : before.wording() * 1_000_003 + word.text().hashCode();
                trails.add(new Trail(before, word, score, wording));
            }
        }
        return trails;
    }

    private List<Trail> best(List<Trail> trails) {
        Set<Long> seen = new HashSet<>();
        return trails.stream()
                .sorted((a, b) -> Float.compare(b.score(), a.score()))
                .filter(trail -> seen.add(trail.wording()))
                .limit(most)
                .toList();
    }

    private static List<Word> words(Trail last) {
        List<Word> words = new ArrayList<>();
        for (Trail trail = last; trail != null; trail = trail.before()) {
            if (trail.word() != null) {
                words.add(trail.word());
            }
        }
        Collections.reverse(words);
        return words;
    }
}
