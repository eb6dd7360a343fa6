package dev.redactor.core.stored;

import static org.assertj.core.api.Assertions.assertThat;

import dev.redactor.core.Side;
import dev.redactor.core.evidence.Word;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class AudioMasksTest {
    private final AudioMasks masks = new AudioMasks();

    @BeforeEach
    void theCallerReadsTwoGroupsAndTheAgentSaysOkayBetweenThem() {
        masks.add(new Passage(Side.CALLER, List.of(word(100, 120, false), word(120, 200, true)), List.of()));
        masks.add(new Passage(Side.AGENT, List.of(word(230, 250, false)), List.of()));
        masks.add(new Passage(Side.CALLER, List.of(word(300, 400, true)), List.of()));
        masks.finish();
    }

    @Test
    void aMaskBarelyTouchesTheWordBeforeItBridgesPausesAndRunsOnIntoSilence() {
        assertThat(IntStream.range(0, 1000).filter(frame -> masks.isMasked(Side.CALLER, frame)))
                .containsExactlyElementsOf(IntStream.range(118, 435).boxed().toList());
    }

    @Test
    void theOtherChannelLosesAnyEchoAndKeepsItsOwnWords() {
        assertThat(IntStream.range(120, 200)).allMatch(frame -> masks.mayEcho(Side.AGENT, frame));
        assertThat(IntStream.range(230, 250)).noneMatch(frame -> masks.mayEcho(Side.AGENT, frame));
    }

    private static Token word(int start, int end, boolean secret) {
        Token token = new Token(new Word("word", start, end, 1), Token.Kind.AGREED, 0);
        if (secret) {
            token.mask("cvv");
        }
        return token;
    }
}
