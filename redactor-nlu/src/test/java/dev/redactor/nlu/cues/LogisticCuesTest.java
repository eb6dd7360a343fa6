package dev.redactor.nlu.cues;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.redactor.core.dialogue.Cue;
import dev.redactor.core.dialogue.CueOdds;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.FloatRange;
import net.jqwik.api.constraints.Size;

class LogisticCuesTest {
    private static final Set<String> CODE = Set.of("said code");

    private final LogisticCues general = new LogisticCues(
            Stream.of("format 1\tCVV\tZIP\tSMALL\tNONE", "bias\t-1\t-1\t-0.5\t", "said code\t2.25\t1\t\t"));

    @Property(seed = "1")
    void noWeightsOfASiteMakeASecretLessLikely(@ForAll @Size(4) List<@FloatRange(min = -30, max = 30) Float> row) {
        CueOdds odds = adapted(row.get(0), row.get(1), row.get(2), row.get(3)).classify(CODE);

        assertThat(odds.ofAny(Cue::isSecret))
                .isGreaterThan(general.classify(CODE).ofAny(Cue::isSecret) - 1e-9);
        assertThat(odds.ofAny(cue -> true)).isCloseTo(1, within(1e-9));
    }

    @Example
    void aSiteMayChangeWhichSecretIsMeant() {
        assertThat(general.classify(CODE).likeliest(cue -> true)).isEqualTo(Cue.CVV);
        assertThat(adapted(0, 3, 0, 0).classify(CODE).likeliest(cue -> true)).isEqualTo(Cue.ZIP);
    }

    private LogisticCues adapted(float... weights) {
        return general.plus(new CueWeights(general.cues(), Map.of("said code", weights)));
    }
}
