package dev.redactor.core.dialogue;

import dev.redactor.core.CallEvents;
import dev.redactor.core.MaskingPolicy;
import dev.redactor.core.values.Capture;
import dev.redactor.core.values.Expected;
import dev.redactor.core.values.NumberReader;
import dev.redactor.core.values.NumberRun;
import dev.redactor.core.values.Secret;
import dev.redactor.core.values.SecretType;
import dev.redactor.core.values.SpokenValue;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Sends on what an ended run held, and keeps what that says about the values to come. */
final class Captures {
    /** Below this a value is sent as uncertain. */
    private static final double SAFE_TO_CHARGE = 0.9;

    private final History history;
    private final NumberReader numbers;
    private final int menuKeys;
    private final CallEvents events;
    private List<SecretType> likely = List.of();
    private int cvvDigits;
    private int menuKeysSent;
    private @Nullable SecretType reportedType;
    private int reportedDigits;

    Captures(History history, NumberReader numbers, MaskingPolicy policy, CallEvents events) {
        this.history = history;
        this.numbers = numbers;
        this.menuKeys = policy.menuKeys();
        this.events = events;
    }

    Expected expected(Meaning asked, boolean lastFour) {
        return new Expected(
                asked.secret(), asked.rivals(), asked.isHarmless() ? List.of() : likely, lastFour, cvvDigits);
    }

    /** A number with no cue of its own is probably of this type. */
    void stillDue(SecretType type) {
        likely = List.of(type);
    }

    /** Whether callers tend to go straight on from the last value to another. */
    boolean anotherMayFollow() {
        return !likely.isEmpty() && !SecretType.CVV.equals(history.lastValue());
    }

    void progressed(@Nullable SecretType type, int digits) {
        if (!Objects.equals(type, reportedType) || digits != reportedDigits) {
            reportedType = type;
            reportedDigits = digits;
            events.valueProgress(type, digits);
        }
    }

    /** With {@code cutShort}, a value of open length may have had more digits to come. */
    List<SpokenValue> send(NumberRun run, boolean cutShort) {
        List<SpokenValue> values = run.values();
        Capture.Via via = run.keys().length() > 0 ? Capture.Via.KEYPAD : Capture.Via.SPEECH;
        for (SpokenValue value : values) {
            boolean valid = value.form() == SpokenValue.Form.COMPLETE
                    || (value.form() == SpokenValue.Form.OPEN_LENGTH && !cutShort && !run.wasResumed());
            boolean ok = valid && value.confidence() >= SAFE_TO_CHARGE;
            events.captured(new Capture(value.type(), value.digits(), ok, value.confidence(), via));
            remember(value);
            reportedType = null;
            reportedDigits = -1; // So that asking for the same type again is news.
        }
        return values;
    }

    /** Passes a run of uncued keys to the phone menu, if the site allows that many. */
    boolean sendToMenu(NumberRun run) {
        Secret keys = run.keys();
        boolean uncued =
                run.expected().asked() == null && run.expected().likely().isEmpty();
        if (!uncued || keys.length() == 0 || menuKeysSent + keys.length() > menuKeys) {
            return false;
        }
        menuKeysSent += keys.length();
        events.menuKeys(keys);
        return true;
    }

    /** Each prompt from the menu allows its own keys. */
    void agentSpoke() {
        menuKeysSent = 0;
    }

    private void remember(SpokenValue value) {
        boolean isCard = value.type().equals(SecretType.CARD_NUMBER);
        history.gave(value.type());
        likely = value.type().followers().stream()
                .filter(type -> isCard || !history.values().contains(type))
                .toList();
        cvvDigits = isCard ? numbers.cvvDigits(value.digits()) : cvvDigits;
    }
}
