package dev.redactor.server.screen;

import static org.assertj.core.api.Assertions.assertThat;

import dev.redactor.core.Side;
import dev.redactor.core.dialogue.Transaction;
import dev.redactor.core.frontier.ReleasedFrame.Kind;
import dev.redactor.core.transcript.MaskedLine;
import dev.redactor.core.values.Capture;
import dev.redactor.core.values.Secret;
import dev.redactor.core.values.SecretType;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CallScreenTest {
    private final CallScreen screen = new CallScreen("call", List.of(SecretType.CARD_NUMBER));

    @ParameterizedTest
    @CsvSource(
            textBlock =
                    """
            4012888888881881,    true,  Visa,             1881
            378282246310005,     true,  American Express, 0005
            6200000000000005,    true,  UnionPay,         0005
            9999999999999995,    true,  ,                 9995
            1881,                true,  ,
            4012888888881,       false, ,
            4012888888881881527, false, ,
            """)
    void onlyAWholeCardThatIsOkShowsItsBrandAndLastFour(String digits, boolean ok, String brand, String lastFour) {
        capture(SecretType.CARD_NUMBER, digits, ok);
        assertThat(events(ScreenEvent.Value.class))
                .containsExactly(new ScreenEvent.Value(
                        "card_number", ok ? "ok" : "uncertain", digits.length(), brand, lastFour));
    }

    @Test
    void anAccountNumberShowsNoDigitsThoughItLooksLikeACard() {
        capture(SecretType.BANK_ACCOUNT, "4012888888881881", true);
        assertThat(events(ScreenEvent.Value.class))
                .containsExactly(new ScreenEvent.Value("bank_account", "ok", 16, null, null));
    }

    @Test
    void aPaymentsResultStaysUntilAValueIsReplaced() {
        capture(SecretType.CVV, "527", true);
        screen.reported(Transaction.DECLINED);
        capture(SecretType.ZIP, "02134", true);
        assertThat(events(ScreenEvent.Transaction.class)).containsExactly(new ScreenEvent.Transaction("declined"));
        capture(SecretType.CVV, "528", true);
        assertThat(events(ScreenEvent.Transaction.class)).containsExactly(new ScreenEvent.Transaction(null));
    }

    @Test
    void theCallerShowsAsMaskedThroughAPauseBetweenDigitsButNotIntoSpeech() {
        screen.audience.join();
        release(Kind.SPEECH, 50);
        release(Kind.BEEP, 10);
        assertThat(release(Kind.QUIET, 20).automatic()).isTrue();
        assertThat(release(Kind.FAIL_CLOSED, 20).failClosed()).isTrue();
        assertThat(release(Kind.SPEECH, 1).masked()).isFalse();
        assertThat(events(ScreenEvent.Span.class)).containsExactly(new ScreenEvent.Span(1, 2));
    }

    @Test
    void talkIsWantedOnlyWhileAScreenIsOpenOrMayBeReconnecting() {
        assertThat(screen.refresh(false, false, 0)).isFalse();
        screen.audience.join();
        screen.audience.join();
        screen.audience.leave(0);
        assertThat(screen.refresh(false, false, 60_000)).isTrue();
        screen.audience.leave(60_000);
        assertThat(screen.refresh(false, false, 61_000)).isTrue();
        assertThat(screen.refresh(false, false, 60_000 + Audience.LINGER_MS)).isFalse();
    }

    @Test
    void aLongCallKeepsItsStateAndOnlyItsLatestTalk() {
        capture(SecretType.CVV, "527", true);
        int fixed = screen.events.after(0).size();
        for (int i = 0; i < 1000; i++) {
            screen.said(new MaskedLine(Side.AGENT, i, List.of("line " + i)));
            screen.progressed(SecretType.ZIP, i % 5);
        }
        assertThat(screen.events.after(0)).hasSize(fixed + EventLog.MOST_HISTORY);
        assertThat(events(ScreenEvent.Value.class)).hasSize(1);
        assertThat(screen.events.after(screen.events.lastId() - 2))
                .extracting(EventLog.Entry::event)
                .containsExactly(
                        new ScreenEvent.Line("agent", 19.98, List.of("line 999")), new ScreenEvent.Progress("zip", 4));
    }

    @Test
    void linesKeepTheirOrderWhenTheCallsLogicRestarts() {
        release(Kind.SPEECH, 500);
        screen.restarted();
        screen.said(new MaskedLine(Side.CALLER, 50, List.of("hello")));
        assertThat(events(ScreenEvent.Line.class).get(0).start()).isEqualTo(11);
    }

    private void capture(SecretType type, String digits, boolean ok) {
        screen.captured(new Capture(type, new Secret(digits), ok, 1, Capture.Via.SPEECH));
    }

    private ScreenEvent.Mask release(Kind kind, int frames) {
        for (int i = 0; i < frames; i++) {
            screen.released(kind);
        }
        screen.refresh(false, false, 0);
        return events(ScreenEvent.Mask.class).get(0);
    }

    private <T> List<T> events(Class<T> kind) {
        return screen.events.ofKind(kind);
    }
}
