package dev.redactor.server.scenarios;

import static org.assertj.core.api.Assertions.assertThat;

import dev.redactor.core.values.SecretType;
import org.junit.jupiter.api.Test;

class ScreenEventsTest {
    @Test
    void showsTheTalkWithoutTheCallersDigitsOrTheAgentsReadBack() {
        ScriptedCall script = new ScriptedCall();
        script.call.transcribe(true);
        script.agent("what are the three digits on the back")
                .caller("let me find my wallet")
                .caller("five two seven")
                .pause(1000)
                .agent("so that was five two seven thank you")
                .finish();

        assertThat(script.lines)
                .containsExactly(
                        "AGENT what are the three digits on the back",
                        "CALLER let me find my wallet",
                        "CALLER •••",
                        "AGENT so that was ••• thank you");
    }

    @Test
    void showsAHarmlessNumberAsTheAgentHeardIt() {
        ScriptedCall script = new ScriptedCall();
        script.call.transcribe(true);
        script.agent("what is your order number").caller("four four one nine").finish();

        assertThat(script.lines).contains("CALLER four four one nine");
    }

    @Test
    void askingAgainFromTheScreenStartsTheValueOverAndExcusesNothing() {
        ScriptedCall script = new ScriptedCall()
                .agent("what is the zip code")
                .caller("nine four")
                .pause(500)
                .play();
        script.call.expect(SecretType.ZIP);
        script.agent("what is your order number").caller("one oh seven").finish();

        assertThat(script.heard()).isEmpty();
    }

    @Test
    void writesNothingWhileNobodyIsLooking() {
        ScriptedCall script = new ScriptedCall()
                .agent("how can i help")
                .caller("i want to pay")
                .finish();

        assertThat(script.lines).isEmpty();
    }

    @Test
    void countsTheDigitsOfAValueAsTheyAreSpoken() {
        ScriptedCall script = new ScriptedCall()
                .agent("what is the security code")
                .caller("five two seven")
                .finish();

        assertThat(script.progress).containsExactly("cvv 0", "cvv 1", "cvv 2", "cvv 3", "none 0");
    }

    @Test
    void takesTheAgentsWordForWhatComesNextOverAHarmlessQuestion() {
        ScriptedCall script =
                new ScriptedCall().agent("what is your order number").pause(500).play();
        script.call.expect(SecretType.ZIP);
        script.caller("nine four one oh seven").finish();

        assertThat(script.heard()).isEmpty();
        assertThat(script.values()).containsExactly("zip 94107 ok");
    }
}
