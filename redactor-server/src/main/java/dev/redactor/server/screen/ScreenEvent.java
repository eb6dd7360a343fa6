package dev.redactor.server.screen;

import dev.redactor.core.values.Capture;
import dev.redactor.core.values.SecretType;
import dev.redactor.nlu.numbers.BrandNames;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** All that a screen is ever told; web/openapi.json describes each kind. Times are seconds of the call's audio. */
public sealed interface ScreenEvent {
    default String name() {
        return getClass().getSimpleName().toLowerCase(Locale.ROOT);
    }

    /** An event replaces the one before it on the same subject. One with none is history, and replaces nothing. */
    default @Nullable String subject() {
        return name();
    }

    record Call(String callId, List<String> types) implements ScreenEvent {}

    /** {@code automatic} is the beep over a possible secret, and {@code failClosed} the one for want of a verdict. */
    record Mask(
            boolean masked,
            boolean automatic,
            boolean failClosed,
            boolean byScreen,
            boolean byControl,
            @Nullable Double since)
            implements ScreenEvent {}

    record Progress(@Nullable String type, int digits) implements ScreenEvent {}

    record Value(String type, String status, int digits, @Nullable String brand, @Nullable String lastFour)
            implements ScreenEvent {
        private static final int SHORTEST_CARD = 13;
        private static final int SHOWN_DIGITS = 4;

        /** An uncertain card shows no digits: it may stop in the middle, or run on into its security code. */
        static Value of(Capture capture) {
            String digits = capture.value().reveal();
            boolean isCard =
                    capture.type().equals(SecretType.CARD_NUMBER) && capture.ok() && digits.length() >= SHORTEST_CARD;
            return new Value(
                    capture.type().label(),
                    capture.status(),
                    digits.length(),
                    isCard ? BrandNames.of(digits) : null,
                    isCard ? digits.substring(digits.length() - SHOWN_DIGITS) : null);
        }

        @Override
        public String subject() {
            return name() + " " + type;
        }
    }

    record Transaction(@Nullable String result) implements ScreenEvent {}

    record Line(String side, double start, List<String> words) implements ScreenEvent {
        @Override
        public @Nullable String subject() {
            return null;
        }
    }

    /** A stretch of the caller's audio that the agent heard as a beep. */
    record Span(double start, double end) implements ScreenEvent {
        @Override
        public @Nullable String subject() {
            return null;
        }
    }

    record Ended() implements ScreenEvent {}
}
