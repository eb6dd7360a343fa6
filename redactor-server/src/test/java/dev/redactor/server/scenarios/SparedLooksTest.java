package dev.redactor.server.scenarios;

import static dev.redactor.server.scenarios.CuedSecretsTest.ASK_CARD;
import static dev.redactor.server.scenarios.CuedSecretsTest.CARD;
import static dev.redactor.server.scenarios.CuedSecretsTest.CARD_OK;
import static dev.redactor.server.scenarios.CuedSecretsTest.GROUP;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.Map;
import org.junit.jupiter.api.Test;

/** When a card's checksum stands in for the second look, and when it may not. */
class SparedLooksTest {
    private final ScriptedCall call = new ScriptedCall().agent(ASK_CARD);

    @Test
    void aCardThatIsValidAsHeardNeedsNoLook() {
        call.caller(GROUP)
                .caller(GROUP)
                .agent("okay")
                .caller(GROUP)
                .caller(GROUP)
                .finish();

        assertThat(call.looks).isZero();
        assertThat(call.values()).containsExactly(CARD_OK);
    }

    @Test
    void aSlipInTheFirstGroupIsMendedOnceTheChecksumFails() {
        call.secondLookMends = Map.of("five", "four");
        call.caller("four two four=five two")
                .caller(GROUP)
                .caller(GROUP)
                .caller(GROUP)
                .finish();

        assertThat(call.looks).isEqualTo(4);
        assertThat(call.values()).containsExactly(CARD_OK);
    }

    @Test
    void aLostDigitIsFoundWithoutWaitingForTheRest() {
        call.secondLookMends = Map.of("door", "four");
        call.caller("four two four=door two").caller(GROUP + " " + GROUP + " " + GROUP);

        assertThat(call.pause(400).play().values()).containsExactly(CARD_OK);
    }

    @Test
    void whatFollowsACardInOneBreathIsLookedAt() {
        call.caller(CARD + " one two three one three one seven").finish();

        assertThat(call.looks).isEqualTo(1);
        assertThat(call.values()).containsExactly(CARD_OK, "expiry 1231 ok", "cvv 317 ok");
    }

    @Test
    void aSwapThatTheChecksumCannotSeeIsLookedAt() {
        call.caller("four one two five").caller("four one nine oh").caller("one four oh five one five oh six");

        assertThat(call.finish().looks).isEqualTo(1);
    }

    @Test
    void aLookIsTakenBeforeItsAudioIsForgotten() {
        call.caller(GROUP).pause(10_000).caller(GROUP).pause(10_000).play();

        assertThat(call.looks).isEqualTo(2);
    }

    @Test
    void aCardThatFailsItsChecksumAndGetsNoLookIsUncertain() {
        call.secondLookRuns = false;
        call.caller("four two four=five two")
                .caller(GROUP + " " + GROUP + " " + GROUP)
                .finish();

        assertThat(call.hangUp().values()).singleElement().asString().endsWith("uncertain");
    }
}
