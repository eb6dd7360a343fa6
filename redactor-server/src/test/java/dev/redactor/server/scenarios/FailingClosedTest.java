package dev.redactor.server.scenarios;

import static org.assertj.core.api.Assertions.assertThat;

import dev.redactor.core.Frames;
import dev.redactor.core.Side;
import dev.redactor.core.evidence.PhraseReading;
import org.junit.jupiter.api.Test;

class FailingClosedTest {
    private final ScriptedCall call = new ScriptedCall();

    @Test
    void aValueThatGotNoSecondLookIsUncertain() {
        call.secondLookRuns = false;
        call.agent("what is the security code").caller("five two seven").finish();

        assertThat(call.values()).containsExactly("cvv 527 uncertain");
    }

    @Test
    void audioWithNoEvidenceIsMasked() {
        call.recogniserRuns = false;
        call.caller("hello is anyone there").finish();

        assertThat(call.heard()).isEmpty();
    }

    @Test
    void aReadingThatNeverComesMasksWhatWaitsOnIt() {
        call.readingTime = Frames.ofMs(60_000);
        call.agent("what is the security code")
                .caller("four=for two=to eight=ate")
                .finish();

        assertThat(call.heard()).isEmpty();
    }

    @Test
    void aTurnThatCouldNotBeReadCountsAsACueUntilTheTalkMovesOn() {
        var working = call.phraseModel;
        call.phraseModel = words -> PhraseReading.FAILED;
        call.agent("mumble").caller("four=for two=to eight=ate").finish();
        call.phraseModel = working;
        call.agent("is there anything else i can help with").caller("goodbye").finish();

        assertThat(call.heard()).isEqualTo("goodbye");
    }

    @Test
    void withoutAPhraseModelEveryNumberAndAllSpeechAfterACueIsMasked() {
        call.phraseModel = words -> PhraseReading.NO_MODEL;
        call.caller("good morning").agent("what is your order number").caller("five five one two");
        call.agent("what is the security code")
                .caller("let me look")
                .caller("three one seven")
                .finish();

        assertThat(call.heard()).isEqualTo("good morning");
        assertThat(call.values()).containsExactly("cvv 317 ok");
    }

    @Test
    void whatWasSaidUnderAManualMaskStaysMaskedWhenItIsLifted() {
        call.call.maskByHand(true);
        call.caller("this is private").pause(-500).play();
        call.call.maskByHand(false);
        call.pause(500).caller("this is not").finish();

        assertThat(call.heard()).isEqualTo("this is not");
    }

    @Test
    void callerAudioThatTheRecogniserMissedCountsAsACue() {
        call.play().call.missed(Side.CALLER, 0);
        call.caller("four=for two=to eight=ate").finish();

        assertThat(call.heard()).isEmpty();
    }

    @Test
    void aCaptureDoesNotPrintItsDigits() {
        call.agent("what is your zip code").caller("nine oh two one oh").finish();

        assertThat(call.captures).singleElement().asString().doesNotContain("90210");
    }
}
