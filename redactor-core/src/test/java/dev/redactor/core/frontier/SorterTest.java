package dev.redactor.core.frontier;

import static org.assertj.core.api.Assertions.assertThat;

import dev.redactor.core.CallerFrame;
import dev.redactor.core.Frames;
import dev.redactor.core.MaskingPolicy;
import dev.redactor.core.dialogue.Dialogue;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class SorterTest {
    private final HeldAudio held = new HeldAudio();
    private final Sorter sorter = new Sorter(held);
    private final Dialogue smallTalk = new Dialogue(null, null, MaskingPolicy.DEFAULT, null);

    @Test
    void holdsForUntilTheNextWordShowsItIsNotFour() {
        hear(Frames.ofMs(200), 0.6f);
        assertThat(sorter.sort(0, smallTalk)).isNull();

        hear(Frames.ofMs(200), 0.02f);
        assertThat(sorter.sort(0, smallTalk)).isEqualTo(Sound.WORDS);
    }

    @Test
    void aDoubtThatLastsGoesToThePhraseRecogniserInSmallTalkAndIsMaskedAfterACue() {
        hear(Sorter.LONGEST_WAIT + 1, 0.6f);
        assertThat(sorter.sort(0, smallTalk)).isEqualTo(Sound.DOUBTFUL_WORDS);

        smallTalk.distrust();
        assertThat(sorter.sort(0, smallTalk)).isEqualTo(Sound.NUMBER);
    }

    @Test
    void aFrameBesideOneThatTheRecogniserMissedIsUnknown() {
        hear(Frames.ofMs(200), 0);
        held.missed(3);

        assertThat(sorter.sort(0, smallTalk)).isEqualTo(Sound.UNKNOWN);
    }

    /** More speech arrives, and all of it so far gets this number probability. */
    private void hear(int frames, float number) {
        for (int i = 0; i < frames; i++) {
            held.add(new CallerFrame(new short[Frames.SAMPLES], 0, false, CallerFrame.NO_KEY));
            held.examined(held.arrived() - 1, true);
        }
        IntStream.range(0, held.arrived()).forEach(frame -> held.numberProbability(frame, number));
    }
}
