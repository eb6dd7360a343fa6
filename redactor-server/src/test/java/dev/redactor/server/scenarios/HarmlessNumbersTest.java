package dev.redactor.server.scenarios;

import static dev.redactor.server.scenarios.CuedSecretsTest.ASK_CARD;
import static dev.redactor.server.scenarios.CuedSecretsTest.CARD;
import static dev.redactor.server.scenarios.CuedSecretsTest.CARD_OK;
import static dev.redactor.server.scenarios.CuedSecretsTest.GROUP;
import static org.assertj.core.api.Assertions.assertThat;

import dev.redactor.core.MaskingPolicy;
import dev.redactor.core.evidence.PhraseReading;
import dev.redactor.core.evidence.Text;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class HarmlessNumbersTest {
    private final ScriptedCall call = new ScriptedCall();

    @ParameterizedTest
    @CsvSource({
        "what is your order number, five five one two nine",
        "what number can we call you back on, two one two five five five oh one four two",
        "how much do you want to pay today, sixty five dollars",
        "what time works for you, ten thirty",
    })
    void theAnswerToAHarmlessQuestionIsHeard(String question, String answer) {
        call.agent(question).caller(answer).finish();

        assertThat(call.heard()).isEqualTo(answer);
        assertThat(call.values()).isEmpty();
    }

    @Test
    void aHarmlessNumberThatTheCallerAnnouncesIsHeard() {
        call.caller("my ticket number is eight eight three one").finish();

        assertThat(call.heard()).isEqualTo("my ticket number is eight eight three one");
    }

    @Test
    void aNumberWithNoCueIsMaskedAndACardAmongThemCaptured() {
        call.agent("how can i help").caller(CARD).finish();

        assertThat(call.heard()).isEmpty();
        assertThat(call.values()).containsExactly(CARD_OK);
    }

    @Test
    void aCardReadToAHarmlessQuestionIsMaskedOnceItOutgrowsIt() {
        call.agent("what is your house number").caller(CARD).finish();

        assertThat(Text.words(call.heard())).hasSizeBetween(6, 7);
        assertThat(call.values()).containsExactly(CARD_OK);
    }

    @Test
    void aHarmlessQuestionReleasesNothingOfAnUnfinishedValue() {
        call.agent(ASK_CARD).caller(GROUP).agent("what is your phone number").caller(GROUP);
        call.agent("what is your order number").caller(GROUP).finish();

        assertThat(call.heard()).isEmpty();
    }

    @Test
    void theCallersOwnHarmlessWordsReleaseNothingInsideOrRightAfterAValue() {
        call.agent("what is your checking account number").caller("one two three four five");
        call.caller("my phone number is").caller("six seven eight nine").finish();

        assertThat(call.heard()).doesNotContain("six", "nine");
    }

    @Test
    void aHarmlessNumberStraightAfterAValueIsNoPartOfIt() {
        call.agent("what is the security code")
                .caller("six five three")
                .pause(-200)
                .caller("the amount is seventy six dollars")
                .finish();

        assertThat(call.values()).containsExactly("cvv 653 ok");
    }

    @Test
    void aWeakHarmlessReadingYieldsToTheOtherRecogniser() {
        call.phraseModel = words -> PhraseReading.of(Text.words("what was the to gain"), -7);
        call.agent("what is your routing number")
                .caller("three two nine three nine seven")
                .finish();

        assertThat(call.heard()).isEmpty();
    }

    @Test
    void aCallersAnnouncementThatOneRecogniserTakesForASecretExcusesNothing() {
        call.phraseModel = words -> PhraseReading.of(Text.words("the order number is"), -3);
        call.caller("the routing number is three two nine three nine seven").finish();

        assertThat(call.heard()).doesNotContain("three", "two", "nine", "seven");
    }

    @Test
    void aGarbledLeadInIsNoAnnouncementOfAnAmount() {
        call.phraseModel = words -> PhraseReading.of(Text.words("if you're at"), -4);
        call.caller("here goes five six seven six two four").finish();

        assertThat(call.heard()).doesNotContain("five", "six", "seven", "two", "four");
    }

    @Test
    void halfAQuestionExcusesNothing() {
        call.agent("and how much of the routing number do you have")
                .pause(-2400)
                .caller("three two nine three nine seven")
                .finish();

        assertThat(call.heard()).isEmpty();
    }

    @Test
    void whileNumbersAreHarmlessEitherRecogniserMayHearARequestForASecret() {
        call.agent("what is your order number").pause(3000).play();
        call.phraseModel = words -> PhraseReading.of(Text.words("take your time"), -4);
        call.agent("what is the security code on the back")
                .caller("four two seven")
                .finish();

        assertThat(call.heard()).isEmpty();
    }

    @Test
    void aRemarkOnAQuestionForASecretDoesNotAskForAHouseNumber() {
        call.agent("what is your zip code").agent("on your street address").caller("nine oh two one oh");

        assertThat(call.finish().heard()).isEmpty();
    }

    @Test
    void strictMaskingMasksEveryNumber() {
        ScriptedCall strict = new ScriptedCall(new MaskingPolicy(true, 0));
        strict.agent("what is your order number")
                .caller("five five one two nine")
                .finish();

        assertThat(strict.heard()).isEmpty();
    }
}
