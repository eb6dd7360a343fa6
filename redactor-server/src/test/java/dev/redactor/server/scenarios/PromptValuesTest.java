package dev.redactor.server.scenarios;

import static dev.redactor.server.scenarios.CuedSecretsTest.ASK_CARD;
import static dev.redactor.server.scenarios.CuedSecretsTest.CARD;
import static dev.redactor.server.scenarios.CuedSecretsTest.CARD_OK;
import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** When a value is sent. A turn is followed by 500 ms of silence before any pause. */
class PromptValuesTest {
    private static final String ASK_CODE = "what is the security code";
    private static final String ASK_ACCOUNT = "what is your checking account number";

    private final ScriptedCall call = new ScriptedCall();

    @Test
    void aWholeValueIsSentWithinASecondButNotAtOnce() {
        call.agent(ASK_CODE).caller("four two seven").play();
        assertThat(call.values()).isEmpty();

        assertThat(call.pause(400).play().values()).containsExactly("cvv 427 ok");
    }

    @Test
    void aNoiseAfterAValueDoesNotStartTheWaitAgain() {
        call.agent(ASK_CODE).caller("four two seven").pause(-200).caller("cough=the");

        assertThat(call.play().values()).containsExactly("cvv 427 ok");
    }

    @Test
    void aHesitationAfterAValueLeavesTimeForItsCorrection() {
        call.agent(ASK_CODE).caller("four two seven").pause(-200).caller("wait").caller("sorry four two nine");

        assertThat(call.finish().values()).containsExactly("cvv 429 ok");
    }

    @Test
    void anAccountNumberThatGoesOnAfterALongPauseIsSentAgainAsUncertain() {
        call.agent(ASK_ACCOUNT).caller("five five one two nine").pause(6000).caller("three eight seven");

        assertThat(call.finish().values()).containsExactly("bank_account 55129 ok", "bank_account 55129387 uncertain");
    }

    @ParameterizedTest
    @ValueSource(strings = {"i also have two other bills", "two hundred fifty dollars"})
    void otherTalkAfterAnAccountNumberDoesNotReplaceIt(String talk) {
        call.agent(ASK_ACCOUNT).caller("five five one two nine").pause(4000).caller(talk);

        assertThat(call.finish().values()).containsExactly("bank_account 55129 ok");
    }

    @Test
    void theGuardOutlastsALongPauseInAnAccountNumber() {
        call.agent(ASK_ACCOUNT).caller("five five one two nine").pause(6000).caller("four=for");

        assertThat(call.finish().heard()).isEmpty();
    }

    @Test
    void anAccountNumberDoesNotGoOnOnceTheAgentHasSpoken() {
        call.agent(ASK_ACCOUNT).caller("five five one two nine").pause(4000);
        call.agent("what is your order number").caller("three eight seven").finish();

        assertThat(call.heard()).isEqualTo("three eight seven");
        assertThat(call.values()).containsExactly("bank_account 55129 ok");
    }

    @Test
    void aValueIsSentWhileTheNextIsStillBeingRead() {
        call.agent(ASK_CARD).caller(CARD).pause(-200).caller("the expiry date is zero nine");
        assertThat(call.play().values()).containsExactly(CARD_OK);

        assertThat(call.caller("three one").finish().values()).containsExactly(CARD_OK, "expiry 0931 ok");
        assertThat(call.heard()).doesNotContain("zero", "nine", "three", "one");
    }
}
