package dev.redactor.core.dialogue;

import dev.redactor.core.values.SecretType;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What a phrase was taken to say about the number that may follow it.
 *
 * @param cue the classifier's class; {@link Cue#NONE} where a number was named without it
 * @param harmlessDigits the longest run that it makes harmless
 * @param rivals the other secrets that it may have named, each with its cost in nats
 * @param listed whether it rests on one of the site's cue phrases, which may be a mere mention
 */
public record Meaning(
        Cue cue, @Nullable SecretType secret, int harmlessDigits, Map<SecretType, Double> rivals, boolean listed) {
    public static final Meaning NONE = of(Cue.NONE);

    public static Meaning of(Cue cue) {
        return new Meaning(cue, cue.secret(), cue.harmlessDigits(), Map.of(), false);
    }

    static Meaning askingFor(SecretType type) {
        return new Meaning(Cue.NONE, type, 0, Map.of(), false);
    }

    public static Meaning listedSecret(SecretType type) {
        return new Meaning(Cue.NONE, type, 0, Map.of(), true);
    }

    public static Meaning listedHarmless(int digits) {
        return new Meaning(Cue.NONE, null, digits, Map.of(), true);
    }

    Meaning withRivals(Map<SecretType, Double> others) {
        return new Meaning(cue, secret, harmlessDigits, others, listed);
    }

    public boolean isSecret() {
        return secret != null;
    }

    public boolean isHarmless() {
        return harmlessDigits > 0;
    }

    public boolean namesNumber() {
        return isSecret() || isHarmless();
    }
}
