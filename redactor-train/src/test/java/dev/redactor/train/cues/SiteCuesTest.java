package dev.redactor.train.cues;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.redactor.core.Side;
import dev.redactor.core.dialogue.Cue;
import dev.redactor.core.dialogue.History;
import dev.redactor.core.evidence.Text;
import dev.redactor.nlu.cues.LogisticCues;
import dev.redactor.train.Shipped;
import dev.redactor.train.corpus.Pronunciations;
import dev.redactor.train.cues.Evidence.Kind;
import dev.redactor.train.site.Site;
import dev.redactor.train.site.SiteCall;
import dev.redactor.train.site.SiteCall.SiteTurn;
import dev.redactor.train.site.Stretches;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

class SiteCuesTest {
    private static final List<String> OPENINGS = List.of("pop me", "rattle off", "fire away with", "shout out", "and");
    private static LogisticCues base;
    private static Pronunciations words;

    private final List<String> notes = new ArrayList<>();

    @BeforeAll
    static void load() throws IOException {
        base = LogisticCues.load(Shipped.FOLDER);
        words = Shipped.words();
    }

    @Test
    void eachNumberLabelsItsQuestionAndNotTheStallsOrTheOkays() {
        SiteCall call = call(
                "pop me the big row",
                "hold on",
                "take your time",
                "[card_number]",
                "okay",
                "[card_number]",
                "what's your pin",
                "it's [pin]",
                "rattle off the rx",
                "5512907",
                "the security code",
                "527");

        assertThat(Placeholders.in(List.of(call), base))
                .filteredOn(each -> each.kind() != Kind.OTHER)
                .extracting(each -> String.join(" ", each.phrase().words()), Evidence::kind)
                .containsExactly(
                        tuple("pop me the big row", Kind.SECRET),
                        tuple("what's your pin", Kind.MASKED),
                        tuple("rattle off the rx", Kind.HARMLESS));
    }

    @Test
    void correctedCallsTeachTheSitesWording() {
        List<SiteCall> calls = Stream.concat(asking("the wee figures", "[cvv]"), asking("the rx", "5512907"))
                .toList();

        LogisticCues adapted = adapt(calls, List.of(), calls);

        assertThat(cue(base, "could I get the wee figures")).isNotEqualTo(Cue.CVV);
        assertThat(cue(adapted, "could I get the wee figures")).isEqualTo(Cue.CVV);
        assertThat(cue(base, "okay, rattle off the rx").isHarmless()).isFalse();
        assertThat(cue(adapted, "okay, rattle off the rx").isHarmless()).isTrue();
        assertThat(cue(adapted, "what's your PIN number").isHarmless()).isFalse();
    }

    @Test
    void selfTrainingLearnsTheWordsThatKeepCompanyWithKnownOnes() {
        List<SiteCall> corrected = asking("the wee figures", "[cvv]").toList();
        List<SiteCall> automatic = Stream.concat(
                        asking("the wee figures overleaf by the hologram", "[number]"),
                        asking("the figures overleaf by the hologram", "[number]"))
                .toList();
        String question = "overleaf by the hologram";

        assertThat(odds(adapt(corrected, automatic, corrected), question))
                .isGreaterThan(2 * odds(adapt(corrected, List.of(), corrected), question));
    }

    @Test
    void aClassifierThatWouldLetAHeldOutSecretThroughIsNotUsed() {
        List<SiteCall> learnt = asking("the door key", "5512907").toList();

        LogisticCues chosen = adapt(learnt, List.of(), Collections.nCopies(3, call("pop me the door key", "[pin]")));

        assertThat(cue(chosen, "pop me the door key").isHarmless()).isFalse();
        assertThat(notes).containsExactly("The corrected classifier is not used: it is worse at noticing secrets.");
    }

    private LogisticCues adapt(List<SiteCall> corrected, List<SiteCall> automatic, List<SiteCall> heldOut) {
        Site site = new Site(corrected, automatic, heldOut, true);
        return new SiteCues(base, site, new Mishearing(words.words(), words), notes::add)
                .chosen()
                .classifier();
    }

    private static Stream<SiteCall> asking(String thing, String answer) {
        return OPENINGS.stream()
                .flatMap(opening -> Collections.nCopies(4, call(opening + " " + thing, answer)).stream());
    }

    /** The agent and the caller take turns. */
    private static SiteCall call(String... turns) {
        return new SiteCall(
                IntStream.range(0, turns.length)
                        .mapToObj(i -> new SiteTurn(i % 2 == 0 ? Side.AGENT : Side.CALLER, Stretches.of(turns[i])))
                        .toList(),
                null);
    }

    private static Cue cue(LogisticCues classifier, String question) {
        return classifier
                .classify(Side.AGENT, Text.words(question), new History())
                .likeliest(cue -> true);
    }

    private static double odds(LogisticCues classifier, String question) {
        return classifier
                .classify(Side.AGENT, Text.words(question), new History())
                .of(Cue.CVV);
    }
}
