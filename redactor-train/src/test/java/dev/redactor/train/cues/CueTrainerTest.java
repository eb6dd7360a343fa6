package dev.redactor.train.cues;

import static org.assertj.core.api.Assertions.assertThat;

import dev.redactor.core.Side;
import dev.redactor.core.dialogue.Cue;
import dev.redactor.core.dialogue.History;
import dev.redactor.core.evidence.Text;
import dev.redactor.nlu.cues.CueFeatures;
import dev.redactor.nlu.cues.LogisticCues;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class CueTrainerTest {
    @Test
    void theFittedWeightsTellTheCuesApartWhenLoadedAsTheProductLoadsThem() {
        Map<Cue, String> phrases =
                Map.of(Cue.ZIP, "your zip code", Cue.PHONE, "your phone number", Cue.NONE, "okay then");
        List<CueExamples.Example> examples = new ArrayList<>();
        phrases.forEach((cue, phrase) -> examples.addAll(Collections.nCopies(
                20, new CueExamples.Example(CueFeatures.of(Side.AGENT, Text.words(phrase), new History()), cue))));

        LogisticCues classifier = new LogisticCues(CueTrainer.fit(examples).stream());

        phrases.forEach((cue, phrase) -> assertThat(classifier
                        .classify(Side.AGENT, Text.words(phrase), new History())
                        .of(cue))
                .isGreaterThan(0.9));
    }
}
