package dev.redactor.train.corpus;

import dev.redactor.core.Side;
import dev.redactor.core.dialogue.Cue;
import dev.redactor.core.values.SecretType;
import org.jspecify.annotations.Nullable;

/**
 * One turn of a training dialogue.
 *
 * @param opening the words before any number
 * @param cue what the opening means; null if that is not known
 * @param number the rest of the turn
 * @param gave the secret that the turn is part of, if any
 */
public record Turn(Side speaker, String opening, @Nullable Cue cue, String number, @Nullable SecretType gave) {
    public String text() {
        return opening + " " + number;
    }
}
