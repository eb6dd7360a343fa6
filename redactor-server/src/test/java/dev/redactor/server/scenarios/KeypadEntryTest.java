package dev.redactor.server.scenarios;

import static org.assertj.core.api.Assertions.assertThat;

import dev.redactor.core.MaskingPolicy;
import dev.redactor.core.values.Capture;
import org.junit.jupiter.api.Test;

class KeypadEntryTest {
    @Test
    void keysAreMaskedAndCapturedLikeSpeech() {
        ScriptedCall call = new ScriptedCall()
                .agent("please enter your card number")
                .keys("4242424242424242#")
                .finish();

        assertThat(call.heard()).isEmpty();
        assertThat(call.values()).containsExactly(CuedSecretsTest.CARD_OK);
        assertThat(call.captures.get(0).via()).isEqualTo(Capture.Via.KEYPAD);
    }

    @Test
    void aKeyPressedUnderAManualMaskNeverReachesAMenu() {
        ScriptedCall call = new ScriptedCall(new MaskingPolicy(false, 4));
        call.call.maskByHand(true);
        call.keys("21").pause(300).play().call.maskByHand(false);
        call.finish();

        assertThat(call.menuKeys).isEmpty();
    }

    @Test
    void byDefaultNoKeyReachesAMenu() {
        ScriptedCall call = new ScriptedCall().agent("how can i help").keys("2").finish();

        assertThat(call.heard()).isEmpty();
        assertThat(call.menuKeys).isEmpty();
    }

    @Test
    void theMenuSettingPassesAFewUncuedKeysButNeitherALongRunNorACuedOne() {
        ScriptedCall call = new ScriptedCall(new MaskingPolicy(false, 4));
        call.agent("how can i help").keys("21#").finish();
        call.agent("how can i help").keys("987654").finish();
        call.agent("enter your security code").keys("317").finish();

        assertThat(call.heard()).isEmpty();
        assertThat(call.menuKeys).containsExactly("21#");
        assertThat(call.values()).containsExactly("cvv 317 ok");
    }
}
