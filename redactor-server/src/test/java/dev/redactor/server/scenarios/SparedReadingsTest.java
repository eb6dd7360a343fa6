package dev.redactor.server.scenarios;

import static org.assertj.core.api.Assertions.assertThat;

import dev.redactor.core.evidence.PhraseReading;
import org.junit.jupiter.api.Test;

/** When the streaming recogniser's words stand in for the phrase recogniser's, and when they may not. */
class SparedReadingsTest {
    private static final String ASK_CODE = "what is the security code on the back";

    private final ScriptedCall call = new ScriptedCall();

    SparedReadingsTest() {
        call.misfit = 0;
    }

    @Test
    void plainTalkAndAPlainRequestForASecretAreNotReadAgain() {
        call.agent("thank you for calling").caller("thanks for your help").agent(ASK_CODE);
        call.caller("four two seven").finish();

        assertThat(call.readings).isZero();
        assertThat(call.heard()).isEqualTo("thanks for your help");
        assertThat(call.values()).containsExactly("cvv 427 ok");
    }

    @Test
    void wordsThatFitTheAudioPoorlyAreReadAgain() {
        call.misfit = 4;
        call.agent("thank you for calling").agent(ASK_CODE).finish();

        assertThat(call.readings).isEqualTo(2);
    }

    @Test
    void theStreamAloneLetsNoNumberThrough() {
        call.phraseModel = words -> PhraseReading.NO_MODEL;
        call.agent("what is your order number").caller("four two seven nine").finish();

        assertThat(call.heard()).isEmpty();
    }

    @Test
    void everyTurnIsReadWhileNumbersAreHarmless() {
        call.agent("what is your order number").pause(3000).agent("okay").finish();

        assertThat(call.readings).isEqualTo(2);
    }

    @Test
    void aPlainRequestForASecretEndsAHarmlessCueUnread() {
        call.agent("what is your order number").pause(3000).agent(ASK_CODE);
        call.caller("four two seven").finish();

        assertThat(call.readings).isEqualTo(1);
        assertThat(call.heard()).isEmpty();
    }

    @Test
    void theStreamAloneDoesNotLowerTheGuard() {
        call.agent(ASK_CODE).pause(3000).agent("thank you for calling").finish();

        assertThat(call.readings).isEqualTo(1);
    }

    @Test
    void aLongNoiseAfterACueIsReadLessAndLessOften() {
        call.phraseModel = words -> PhraseReading.FAILED;
        call.agent(ASK_CODE).caller("bark=the ".repeat(18).strip()).finish();

        assertThat(call.heard()).isEmpty();
        assertThat(call.readings).isBetween(5, 10);
    }

    @Test
    void theStreamAloneClearsNothingAfterACue() {
        call.phraseModel = words -> PhraseReading.FAILED;
        call.agent(ASK_CODE).caller("hang on i need to get my bag").finish();

        assertThat(call.heard()).isEmpty();
    }
}
