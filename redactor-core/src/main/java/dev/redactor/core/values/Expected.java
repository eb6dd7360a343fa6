package dev.redactor.core.values;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What the dialogue says about a number that is being read.
 *
 * @param asked the type that a cue named, if any
 * @param rivals other types that the cue may have named, each with its cost in nats
 * @param likely types that would be no surprise here
 * @param lastFour whether only the last four digits were asked for
 * @param cvvDigits how long the code of the call's card is, or 0 if there was no card
 */
public record Expected(
        @Nullable SecretType asked,
        Map<SecretType, Double> rivals,
        List<SecretType> likely,
        boolean lastFour,
        int cvvDigits) {}
