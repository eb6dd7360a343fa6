package dev.redactor.train.spelling;

import static org.assertj.core.api.Assertions.assertThat;

import dev.redactor.train.Shipped;
import dev.redactor.train.corpus.Pronunciations;
import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

class SiteLexiconTest {
    private static SiteLexicon lexicon;

    @BeforeAll
    static void learn() throws IOException {
        lexicon = new SiteLexicon(
                Shipped.words(),
                new Pronunciations(
                        List.of(";;; ours", "XYZAL  Z AY1 Z AO0 L", "read R EH D", "faiv F AY V", "five F AY")));
    }

    @Test
    void aNewWordIsReadFromItsSpellingAndInitialsAreSpeltOut() {
        assertThat(lexicon.lines(List.of("blinking", "mrn")))
                .contains("blinking B L IH NG K IH NG", "mrn EH M AA R EH N");
    }

    @Test
    void theSitesDictionaryWinsButANumberKeepsItsOwnSoundToo() {
        assertThat(lexicon.lines(List.of("xyzal", "read", "five")))
                .containsExactly("xyzal Z AY Z AO L", "read R EH D", "five F AY V", "five F AY");
    }

    @Test
    void aNewWordThatSoundsLikeADigitOrCannotBeReadIsLeftOut() {
        assertThat(lexicon.admits("faiv")).isFalse();
        assertThat(lexicon.admits("привет")).isFalse();
    }
}
