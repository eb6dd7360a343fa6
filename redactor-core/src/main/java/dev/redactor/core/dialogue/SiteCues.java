package dev.redactor.core.dialogue;

import static java.util.Objects.requireNonNull;

import dev.redactor.core.MaskingPolicy;
import dev.redactor.core.Side;
import dev.redactor.core.evidence.PhraseReading;
import dev.redactor.core.evidence.Text;
import dev.redactor.core.values.SecretType;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** Weighs the site's cue phrases against the classifier, which knows nothing of them. A secret beats all else. */
final class SiteCues {
    /** In nats: the cost of a secret that was named too, and is less likely to be the one asked for. */
    private static final double ALSO_NAMED = 2;
    /** A phrase in progress announces a secret while its name is among this many last words. */
    private static final int ANNOUNCING_WORDS = 6;

    private final CueReader classified;
    private final SiteTypes types;
    private final boolean strict;

    SiteCues(CueReader classified, MaskingPolicy policy) {
        this.classified = classified;
        types = policy.types();
        strict = policy.strict();
    }

    /**
     * @param due the secret that was asked for and is still awaited, or {@link Meaning#NONE}
     * @param digitsMayFollow whether some secret's digits may come next for any other reason
     */
    Meaning read(Side speaker, PhraseReading reading, List<String> streamed, Meaning due, boolean digitsMayFollow) {
        Meaning usual = classified.cue(speaker, reading, streamed);
        if (!hasOwnPhrases()) {
            return usual;
        }
        SiteTypes.Match secret = types.lastIn(reading.words(), Meaning::isSecret);
        if (secret != null) {
            return laterSecret(speaker, reading.words(), secret);
        }
        secret = types.lastIn(streamed, Meaning::isSecret);
        if (secret != null) {
            // The streaming recogniser's words are rough, so they yield to a plain request in the other's.
            return usual.isSecret() && classified.isBeyondDoubt(usual.cue(), speaker, reading.words())
                    ? withRival(usual, secret.meaning())
                    : laterSecret(speaker, streamed, secret);
        }
        if ((usual.isHarmless() || usual.cue() == Cue.MOVED_ON)
                && types.lastIn(reading.words(), Meaning::isHarmless) == null) {
            // Misheard, the name of a site's secret reads as some reference's, which would let it all through.
            secret = types.lastNearSecretIn(reading.words());
            if (secret != null) {
                return secret.meaning();
            }
        }
        if (usual.isSecret() && due.secret() instanceof SecretType.Site) {
            boolean weakReply =
                    speaker == Side.CALLER && !classified.isBeyondDoubt(usual.cue(), speaker, reading.words());
            return weakReply || isAnyCode(usual) ? withRival(due, usual) : usual;
        }
        if (isAnyCode(usual)) {
            return orByLength(usual, speaker, reading, streamed);
        }
        return strict || usual.isSecret() || due.isSecret() || digitsMayFollow
                ? usual
                : orHarmless(usual, speaker, reading, streamed);
    }

    /** So short a name is easily lost from "your four digit PIN", and then the length is all that was heard. */
    private Meaning orByLength(Meaning code, Side speaker, PhraseReading reading, List<String> streamed) {
        for (Meaning own : types.phrases().values()) {
            if (own.secret() instanceof SecretType.Site type && type.shortest() == type.longest()) {
                List<String> rest = withoutCount(reading.words(), type.longest());
                if (rest.size() < reading.words().size()
                        && !classified.mayNameSecret(
                                speaker, PhraseReading.of(rest, 0), withoutCount(streamed, type.longest()))) {
                    return withRival(own, code);
                }
            }
        }
        return code;
    }

    private static List<String> withoutCount(List<String> words, int digits) {
        List<String> rest = new ArrayList<>(words);
        for (int i = 1; i < rest.size(); i++) {
            if (rest.get(i).startsWith("digit")
                    && SiteTypes.spelling(rest.get(i - 1)).equals(Integer.toString(digits))) {
                rest.subList(i - 1, i + 1).clear();
            }
        }
        return rest;
    }

    private Meaning orHarmless(Meaning usual, Side speaker, PhraseReading reading, List<String> streamed) {
        List<String> words = reading.words();
        SiteTypes.Match harmless = types.lastIn(words, Meaning::isHarmless);
        if (harmless == null && CueReader.agree(reading, streamed)) {
            words = streamed;
            harmless = types.lastIn(words, Meaning::isHarmless);
        }
        if (harmless == null || classified.mayNameSecret(speaker, reading, streamed)) {
            return usual;
        }
        Meaning later = classified.plainCue(speaker, words.subList(harmless.end(), words.size()));
        return later.isSecret() ? later : later.isHarmless() && usual.isHarmless() ? usual : harmless.meaning();
    }

    /** A site's phrases may have words that the streaming recogniser cannot hear. */
    boolean hasOwnPhrases() {
        return !types.phrases().isEmpty();
    }

    /** What the caller's phrase in progress suggests. */
    CueReader.Hint hint(List<String> streamed) {
        return types.lastIn(Text.last(ANNOUNCING_WORDS, streamed), Meaning::isSecret) != null
                ? CueReader.Hint.SECRET_ANNOUNCED
                : classified.hint(streamed);
    }

    /** Of two secrets, the later is wanted. The classifier, to which a "gift card number" is a card's, skips the match. */
    private Meaning laterSecret(Side speaker, List<String> words, SiteTypes.Match match) {
        Meaning after = classified.plainCue(speaker, words.subList(match.end(), words.size()));
        if (after.isSecret()) {
            return isAnyCode(after) ? withRival(match.meaning(), after) : withRival(after, match.meaning());
        }
        Meaning before = classified.plainCue(speaker, words.subList(0, match.first()));
        return before.isSecret() ? withRival(match.meaning(), before) : match.meaning();
    }

    /** The classifier takes "the four digit code" for a card's, though it describes a PIN as well. */
    private static boolean isAnyCode(Meaning meaning) {
        return meaning.cue() == Cue.CVV;
    }

    private static Meaning withRival(Meaning chosen, Meaning other) {
        SecretType rival = requireNonNull(other.secret());
        return chosen.withRivals(Map.of(rival, ALSO_NAMED));
    }
}
