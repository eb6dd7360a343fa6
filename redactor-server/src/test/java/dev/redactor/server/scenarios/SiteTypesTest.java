package dev.redactor.server.scenarios;

import static dev.redactor.server.scenarios.CuedSecretsTest.ASK_CARD;
import static dev.redactor.server.scenarios.CuedSecretsTest.CARD;
import static dev.redactor.server.scenarios.CuedSecretsTest.CARD_OK;
import static dev.redactor.server.scenarios.CuedSecretsTest.GROUP;
import static org.assertj.core.api.Assertions.assertThat;

import dev.redactor.core.MaskingPolicy;
import dev.redactor.core.evidence.PhraseReading;
import dev.redactor.core.evidence.Text;
import dev.redactor.server.config.Config;
import dev.redactor.server.config.Settings;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class SiteTypesTest {
    private static final String TYPES =
            """
            [types.pin]
            cues = ["PIN", "personal identification number"]
            length = 4
            [types.member]
            cues = ["member number", "member I.D."]
            length = [6, 8]
            [types.gift_card]
            cues = ["gift card number"]
            length = 8
            checksum = "luhn"
            [types.meter]
            cues = ["meter reading", "locker"]
            length = 12
            secret = false
            """;
    private static final String PIN = "seven three nine five";
    private static final String PIN_OK = "pin 7395 ok";
    private static final String SIX = "five eight two six four seven";
    private static final String ASK_METER = "what is your meter reading";

    private static MaskingPolicy policy;

    private final ScriptedCall call = new ScriptedCall(policy);

    @BeforeAll
    static void configure(@TempDir Path folder) throws IOException {
        policy = Config.of(new Settings(Files.writeString(folder.resolve("site.toml"), TYPES), Map.of()))
                .masking();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "what is your pin",
                "could i have your p i n please",
                "and your personal identification number",
                "what is the pin for your card",
                "please tell me your four digit pin=been",
                "i need your pin the four digit code",
                "i have the security code so now i need your pin",
            })
    void theAnswerToASitesQuestionIsMaskedAndCaptured(String question) {
        call.agent(question).caller(PIN).finish();

        assertThat(call.heard()).isEmpty();
        assertThat(call.values()).containsExactly(PIN_OK);
        assertThat(call.progress).contains("pin 0", "pin 4");
    }

    @ParameterizedTest
    @ValueSource(strings = {"my pin is", "my pin's"})
    void theCallerMayAnnounceIt(String opening) {
        call.caller(opening + " " + PIN).finish();

        assertThat(call.heard()).doesNotContain("seven", "three", "nine", "five");
        assertThat(call.values()).containsExactly(PIN_OK);
    }

    @ParameterizedTest
    @ValueSource(strings = {"sure the number is", "the code is", "my number is"})
    void theCallersOwnWordForItDoesNotChangeItsType(String opening) {
        call.agent("what is your pin").caller(opening + " " + PIN).finish();

        assertThat(call.values()).containsExactly(PIN_OK);
    }

    @Test
    void everyTurnIsReadSinceTheStreamMayNotKnowTheSitesWords() {
        call.misfit = 0;
        call.agent("thank you for calling").finish();

        assertThat(call.readings).isEqualTo(1);
    }

    @Test
    void theGuardCatchesDigitsThatWereHeardAsOtherWords() {
        call.agent("what is your pin")
                .caller("four=for two=to eight=ate one=won")
                .finish();

        assertThat(call.heard()).isEmpty();
    }

    @Test
    void aPhraseThatOnlyTheStreamingRecogniserHeardIsACue() {
        call.phraseModel = words -> PhraseReading.of(Text.words("what is your order number"), -3);
        call.agent("what is your member number").caller(SIX).finish();

        assertThat(call.heard()).isEmpty();
        assertThat(call.values()).containsExactly("member 582647 ok");
    }

    @Test
    void aSecretsPhraseThatBothRecognisersMisheardIsNoHarmlessReference() {
        call.agent("and your=you member=remember number").caller(SIX).finish();

        assertThat(call.heard()).isEmpty();
        assertThat(call.values()).containsExactly("member 582647 ok");
    }

    @Test
    void aPhraseInsideAnotherWordIsNoCue() {
        call.agent("what is the order number for the spinning top").caller(SIX).finish();

        assertThat(call.heard()).isEqualTo(SIX);
    }

    @Test
    void takesCorrectionsRepeatsAndKeys() {
        call.agent("what is your pin").caller("seven three nine one sorry " + PIN);
        call.agent("sorry could you repeat that").keys("7396").finish();

        assertThat(call.heard()).doesNotContain("seven", "key");
        assertThat(call.values()).containsExactly(PIN_OK, "pin 7396 ok");
    }

    @Test
    void theAgentsScreenMayAskForIt() {
        call.call.expect(policy.types().secrets().get(0));
        call.caller(PIN).finish();

        assertThat(call.values()).containsExactly(PIN_OK);
    }

    @ParameterizedTest
    @CsvSource({
        "member id, five eight two six four seven one, member 5826471 ok",
        "member number, five eight two, member 582 uncertain",
        "gift card number, one two three four five six seven four, gift_card 12345674 ok",
        "gift card number, one two three four five six seven five, gift_card 12345675 uncertain",
    })
    void itsLengthAndChecksumDecideItsStatus(String name, String answer, String value) {
        call.agent("what is your " + name).caller(answer).finish().hangUp();

        assertThat(call.heard()).isEmpty();
        assertThat(call.values()).containsExactly(value);
    }

    @Test
    void aHintAfterTheQuestionDoesNotMakeItHarmless() {
        call.agent("what is your member number").agent("it is the reference number on your letter");
        call.caller(SIX).finish();

        assertThat(call.heard()).isEmpty();
    }

    @Test
    void aBuiltInSecretThatIsNamedLaterIsTheOneAskedFor() {
        call.agent("that pin is right so may i have your card number");
        call.caller(GROUP).pause(1000).caller(GROUP + " " + GROUP + " " + GROUP).finish();

        assertThat(call.values()).containsExactly(CARD_OK);
    }

    @ParameterizedTest
    @ValueSource(strings = {"what is the four digit security code", "and the four digits on the front"})
    void aCardsCodeOfTheSameLengthKeepsItsType(String question) {
        call.agent(question).caller(PIN).finish();

        assertThat(call.values()).containsExactly("cvv 7395 ok");
    }

    @Test
    void aMentionStopsGuardingOnceTheTalkHasGoneOn() {
        call.caller("i never got my pin in the post");
        for (int i = 0; i < 5; i++) {
            call.caller("hang on i need to get my bag from the car");
        }
        call.caller("my ticket number is eight eight three one").finish();

        assertThat(call.heard()).endsWith("eight eight three one");
        assertThat(call.values()).isEmpty();
    }

    @Test
    void aLongSilenceDoesNotEndTheQuestion() {
        call.agent("what is your pin")
                .caller("hang on")
                .pause(60_000)
                .caller(PIN)
                .finish();

        assertThat(call.values()).containsExactly(PIN_OK);
    }

    @Test
    void aHarmlessTypeIsHeardUpToItsLength() {
        call.agent(ASK_METER).caller(SIX + " " + SIX).finish();
        call.caller("my meter reading is " + SIX).finish();

        assertThat(call.heard()).isEqualTo(SIX + " " + SIX + " my meter reading is " + SIX);
        assertThat(call.values()).isEmpty();
    }

    @Test
    void aCardReadToAHarmlessTypeIsMaskedOnceItOutgrowsIt() {
        call.agent(ASK_METER).caller(CARD).finish();

        assertThat(Text.words(call.heard())).hasSizeBetween(12, 13);
        assertThat(call.values()).containsExactly(CARD_OK);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "i need your pin and your meter reading",
                "i need your card number and your meter reading",
                "i have the meter reading so what is the security code"
            })
    void aSentenceThatHoldsBothAsksForTheSecret(String question) {
        call.agent(question).caller(PIN).finish();

        assertThat(call.heard()).isEmpty();
    }

    @Test
    void aHarmlessPhraseReleasesNothingOfAnUnfinishedValue() {
        call.agent(ASK_CARD).caller(GROUP).caller("my meter reading is").caller(GROUP);
        call.agent(ASK_METER).caller(GROUP).finish();

        assertThat(call.heard()).doesNotContain("four", "two");
    }

    @Test
    void aHarmlessPhraseExcusesNothingWhileASecretIsAwaited() {
        call.agent(ASK_CARD).caller("hang on").pause(2000).agent("i will open your locker record");
        call.caller(CARD).finish();

        assertThat(call.heard()).isEqualTo("hang on");
    }

    @Test
    void aWordOfThanksForASecretDoesNotMaskTheNextHarmlessNumber() {
        call.agent("what is your pin").caller(PIN).pause(500).agent("thanks that pin is right");
        call.pause(2000).agent(ASK_METER).caller(SIX + " " + SIX).finish();

        assertThat(call.heard()).isEqualTo(SIX + " " + SIX);
        assertThat(call.values()).containsExactly(PIN_OK);
    }

    @Test
    void strictMaskingKnowsNoHarmlessType() {
        ScriptedCall strict = new ScriptedCall(new MaskingPolicy(true, 0, policy.types()));
        strict.agent(ASK_METER).caller(SIX).finish();

        assertThat(strict.heard()).isEmpty();
    }
}
