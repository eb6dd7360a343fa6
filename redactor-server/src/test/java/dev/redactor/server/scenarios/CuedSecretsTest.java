package dev.redactor.server.scenarios;

import static org.assertj.core.api.Assertions.assertThat;

import dev.redactor.core.Frames;
import dev.redactor.core.evidence.PhraseReading;
import dev.redactor.core.evidence.Text;
import java.util.List;
import org.junit.jupiter.api.Test;

class CuedSecretsTest {
    static final String CARD = "four two four two four two four two four two four two four two four two";
    static final String CARD_OK = "card_number 4242424242424242 ok";
    static final String GROUP = "four two four two";
    static final String ASK_CARD = "may i have your card number";

    private final ScriptedCall call = new ScriptedCall();

    @Test
    void masksTheAnswerFromItsFirstDigitAndCapturesIt() {
        call.caller("i want to make a payment")
                .agent(ASK_CARD)
                .caller(CARD)
                .agent("that went through")
                .caller("thank you")
                .finish();

        assertThat(call.heard()).isEqualTo("i want to make a payment thank you");
        assertThat(call.values()).containsExactly(CARD_OK);
    }

    @Test
    void masksAFirstDigitThatWasHeardAsAnotherWord() {
        call.agent("what is the security code").caller("four=for two seven").finish();

        assertThat(call.heard()).isEmpty();
    }

    @Test
    void masksDigitsThatNeitherRecogniserTookForNumbers() {
        call.agent("what is the security code")
                .caller("cuatro=quattro seis=sick ocho=owe")
                .finish();

        assertThat(call.heard()).isEmpty();
    }

    @Test
    void aPhraseThatReadsAsNothingIsNotCleared() {
        call.agent("what is the security code").pause(500).play();
        call.phraseModel = words -> PhraseReading.of(List.of(), 0);
        call.caller("four=blah two=blah seven=blah").finish();

        assertThat(call.heard()).isEmpty();
    }

    @Test
    void letsAStallThroughAndStaysOnGuardAfterIt() {
        call.agent(ASK_CARD)
                .caller("hang on i need to get my bag")
                .agent("take your time")
                .pause(8000);
        call.caller("four=for two=to").caller(GROUP).finish();

        assertThat(call.heard()).isEqualTo("hang on i need to get my bag");
    }

    @Test
    void anAsideAfterTheQuestionDoesNotLowerTheGuard() {
        call.agent("what is the security code")
                .agent("let me pull up your account")
                .caller("four=for two=to eight=ate")
                .finish();

        assertThat(call.heard()).isEmpty();
    }

    @Test
    void twoEverydayNumberWordsInARowAreNotPlainTalk() {
        call.agent("what is the security code").pause(500).play();
        call.phraseModel = words -> PhraseReading.of(Text.words("yeah oh one with no sorry"), -3);
        call.caller("yeah oh=owe one=won nine=with no sorry").finish();

        assertThat(call.heard()).doesNotContain("oh", "one", "nine");
    }

    @Test
    void aPassableSentenceThatOnlyThePhraseRecogniserHeardIsNotCleared() {
        call.agent("what is the security code").pause(500).play();
        call.phraseModel = words -> PhraseReading.of(Text.words("she had a sink or she had a"), -5.7);
        call.caller("siete=ticket cinco=seem siete=got").finish();

        assertThat(call.heard()).isEmpty();
    }

    @Test
    void oneFluentReadingAmongManyOthersClearsNothing() {
        call.agent("what is the security code").pause(500).play();
        int secondPiece = call.readings + 2;
        call.phraseModel = words -> call.readings != secondPiece
                ? PhraseReading.of(Text.words("those things got"), -9)
                : PhraseReading.of(Text.words("do you think so"), -3);
        call.caller("dos=dose cinco=think tres=rest tres=dress").finish();

        assertThat(call.heard()).isEmpty();
    }

    @Test
    void insideAValueOneWordThatBothRecognisersMisheardClearsNothing() {
        int firstPiece = call.agent(ASK_CARD).caller(GROUP).play().readings + 1;
        call.phraseModel = words ->
                call.readings == firstPiece ? PhraseReading.of(Text.words("what about"), -3) : PhraseReading.FAILED;
        call.caller("one=what nine=blah five=blah").finish();

        assertThat(call.heard()).isEmpty();
    }

    @Test
    void keepsOneValueAcrossTheAgentsOkays() {
        call.agent(ASK_CARD)
                .caller(GROUP)
                .agent("okay")
                .caller(GROUP)
                .agent("uh huh")
                .caller(GROUP)
                .agent("go on")
                .caller(GROUP)
                .finish();

        assertThat(call.heard()).isEmpty();
        assertThat(call.values()).containsExactly(CARD_OK);
    }

    @Test
    void keepsOneValueAcrossATenSecondPause() {
        call.agent(ASK_CARD)
                .caller(GROUP + " " + GROUP)
                .pause(10_000)
                .caller(GROUP + " " + GROUP)
                .finish();

        assertThat(call.values()).containsExactly(CARD_OK);
    }

    @Test
    void typesAnAnswerThatBeganBeforeTheQuestionEnded() {
        call.agent("and could you read me the security code on the back")
                .pause(-1400)
                .caller("five one nine")
                .finish();

        assertThat(call.heard()).isEmpty();
        assertThat(call.values()).containsExactly("cvv 519 ok");
    }

    @Test
    void anAnswerOverHalfAQuestionIsHeldThoughOnlyTheStreamHeardTheRequest() {
        var faithful = call.phraseModel;
        call.phraseModel = words ->
                faithful.apply(words.contains("code") && !words.contains("card") ? Text.words("watch this") : words);
        call.agent("what is the security code on the back of your card")
                .pause(-1800)
                .caller("four=for two=to eight=ate")
                .finish();

        assertThat(call.heard()).isEmpty();
    }

    @Test
    void aQuickAnswerWaitsForTheQuestionToBeRead() {
        call.readingTime = Frames.ofMs(900);
        call.agent("what is the security code")
                .pause(-400)
                .caller("four=for two=to eight=ate")
                .finish();

        assertThat(call.heard()).isEmpty();
    }

    @Test
    void capturesAValueThatNobodyAskedFor() {
        call.agent("how can i help").caller("my zip code is nine oh two one oh").finish();

        assertThat(call.heard()).startsWith("my zip").doesNotContain("nine", "oh", "two", "one");
        assertThat(call.values()).containsExactly("zip 90210 ok");
    }

    @Test
    void aSumOfMoneyIsNotTakenForTheValueThatWasAskedFor() {
        call.agent("what is the security code").caller("is that one hundred and twenty five dollars");
        call.agent("yes").caller("four two seven").finish();

        assertThat(call.heard()).doesNotContain("four", "two", "seven");
        assertThat(call.values()).containsExactly("cvv 427 ok");
    }

    @Test
    void splitsSeveralValuesSaidInOneBreath() {
        call.agent(ASK_CARD)
                .caller(CARD + " oh nine twenty nine three one seven")
                .finish();

        assertThat(call.heard()).isEmpty();
        assertThat(call.values()).containsExactly(CARD_OK, "expiry 0929 ok", "cvv 317 ok");
    }

    @Test
    void takesTheRepeatAfterTheAgentAsksAgain() {
        call.agent("what is your zip code").caller("one two three four five").agent("sorry could you repeat that");
        call.caller("one two three four six").finish();

        assertThat(call.heard()).isEmpty();
        assertThat(call.values()).containsExactly("zip 12345 ok", "zip 12346 ok");
    }

    @Test
    void takesTheLastFourOfASocialOnlyWhenThatWasAsked() {
        call.agent("what are the last four digits of your social")
                .caller("six seven eight nine")
                .finish();
        call.agent("and your full social security number")
                .caller("six seven eight nine")
                .finish()
                .hangUp();

        assertThat(call.values()).containsExactly("ssn 6789 ok", "ssn 6789 uncertain");
    }

    @Test
    void aHangUpInTheMiddleSendsWhatThereIsAsUncertain() {
        call.agent("what is your checking account number")
                .caller("one two three four five six")
                .hangUp();

        assertThat(call.values()).containsExactly("bank_account 123456 uncertain");
    }
}
