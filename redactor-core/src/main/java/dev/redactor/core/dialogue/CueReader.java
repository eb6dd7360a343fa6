package dev.redactor.core.dialogue;

import dev.redactor.core.Side;
import dev.redactor.core.evidence.PhraseReading;
import dev.redactor.core.values.SecretType;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.ToDoubleFunction;

/** Turns the classifier's odds into one cue. A secret needs little evidence, and a harmless number needs much. */
final class CueReader {
    enum Hint {
        NONE,
        SECRET_POSSIBLE,
        SECRET_ANNOUNCED
    }

    private static final double SECRET = 0.3;
    private static final double SECRET_FROM_READING = 0.5;
    /** The streaming recogniser's words are rough, so they count only when they are plain. */
    private static final double SECRET_FROM_STREAM = 0.8;
    /** A phrase in progress is held back on them only when it leaves no doubt. */
    private static final double ANNOUNCEMENT = 0.95;

    private static final double SUSPICION = 0.3;
    private static final int HINT_WORDS = 3;

    /** With a smaller share of its words also in the reading, the streaming recogniser is not following this voice. */
    private static final double AGREEMENT = 0.4;

    private static final double HARMLESS = 0.6;
    /** Mean log probability per word. A misread question scores below this. */
    private static final double FLUENT = -5.5;

    private static final double PLAIN = 0.8;
    private static final double BEYOND_DOUBT = 0.9;
    private static final double EVIDENTLY_IDLE = 0.95;
    /** Much of what callers say could lead up to an amount, and missing that leaks nothing. */
    private static final double EVIDENTLY_IDLE_CALLER = 0.8;

    private static final double SECRET_THAT_VETOES_HARMLESS = 0.2;
    private static final double RIVAL = 0.05;
    /** In nats: the cue that was chosen had more behind it than its odds alone. */
    private static final double RIVAL_HANDICAP = 1;

    private static final double AGAIN = 0.5;
    private static final double MOVED_ON = 0.6;

    private final CueClassifier classifier;
    private final History history;

    CueReader(CueClassifier classifier, History history) {
        this.classifier = classifier;
        this.history = history;
    }

    Meaning cue(Side speaker, PhraseReading reading, List<String> streamed) {
        CueOdds stream = odds(speaker, streamed);
        if (reading.words().isEmpty()) {
            Cue cue = decide(stream);
            boolean unread = reading.status() != PhraseReading.Status.READ;
            return meaning(cue.isHarmless() && unread ? Cue.MOVED_ON : cue, List.of(stream));
        }
        CueOdds read = odds(speaker, reading.words());
        boolean agree = agree(reading, streamed);
        Cue cue = decide(read, stream, agree);
        if (cue.isHarmless()
                && !(isSureOfHarmless(reading, streamed, read, stream)
                        && (speaker == Side.AGENT || announcesPlainly(cue, agree || streamed.isEmpty(), stream)))) {
            cue = speaker == Side.AGENT ? Cue.MOVED_ON : Cue.NONE;
        }
        return meaning(cue, agree ? List.of(read, stream) : List.of(read));
    }

    /** A wrong harmless cue lets a whole value through, so a weak one counts only if it was plainly read. */
    private static boolean isSureOfHarmless(
            PhraseReading reading, List<String> streamed, CueOdds read, CueOdds stream) {
        return read.ofAny(Cue::isHarmless) >= BEYOND_DOUBT
                || (agree(reading, streamed)
                        && (reading.fluency() >= FLUENT || stream.ofAny(Cue::isHarmless) >= BEYOND_DOUBT));
    }

    /** A caller's announcement runs into its digits and is often misread, and almost any words can lead to an amount. */
    private static boolean announcesPlainly(Cue cue, boolean uncontested, CueOdds stream) {
        return stream.ofAny(Cue::isSecret) < SECRET && (uncontested || cue != Cue.SMALL);
    }

    static boolean agree(PhraseReading reading, List<String> streamed) {
        return reading.shareAmong(streamed) > AGREEMENT;
    }

    /** Whether either recogniser's words hold enough of a secret's cue to forbid a harmless one. */
    boolean mayNameSecret(Side speaker, PhraseReading reading, List<String> streamed) {
        return odds(speaker, reading.words()).ofAny(Cue::isSecret) >= SECRET_THAT_VETOES_HARMLESS
                || odds(speaker, streamed).ofAny(Cue::isSecret)
                        >= (agree(reading, streamed) ? SECRET_THAT_VETOES_HARMLESS : SECRET_FROM_STREAM);
    }

    /** What these words plainly say, if anything. */
    Meaning plainCue(Side speaker, List<String> words) {
        CueOdds odds = odds(speaker, words);
        Cue likeliest = odds.likeliest(any -> true);
        return odds.of(likeliest) >= PLAIN ? Meaning.of(likeliest) : Meaning.NONE;
    }

    /** Whether these words change nothing. Moving on does change something while the guard is up. */
    boolean isEvidentlyIdle(Side speaker, List<String> streamed, boolean guarded) {
        CueOdds odds = odds(speaker, streamed);
        double idle = odds.of(Cue.NONE) + (guarded ? 0 : odds.of(Cue.MOVED_ON));
        return idle >= (speaker == Side.AGENT ? EVIDENTLY_IDLE : EVIDENTLY_IDLE_CALLER)
                && odds.ofAny(Cue::isSecret) <= 1 - EVIDENTLY_IDLE;
    }

    boolean evidentlyAsksForSecret(List<String> agentWords) {
        CueOdds odds = odds(Side.AGENT, agentWords);
        return odds.of(odds.likeliest(Cue::isSecret)) >= BEYOND_DOUBT;
    }

    boolean mayAskForSecret(List<String> agentWords) {
        return odds(Side.AGENT, agentWords).ofAny(Cue::isSecret) >= SUSPICION;
    }

    boolean isBeyondDoubt(Cue cue, Side speaker, List<String> words) {
        return odds(speaker, words).of(cue) >= BEYOND_DOUBT;
    }

    /** What the caller's phrase in progress suggests. A hint lasts for a few words, which may be misheard digits. */
    Hint hint(List<String> streamed) {
        Hint hint = Hint.NONE;
        for (int end = streamed.size(); end > Math.max(1, streamed.size() - HINT_WORDS); end--) {
            CueOdds odds = odds(Side.CALLER, streamed.subList(0, end));
            if (end == streamed.size() && odds.ofAny(Cue::isSecret) >= ANNOUNCEMENT) {
                return Hint.SECRET_ANNOUNCED;
            }
            hint = odds.ofAny(cue -> cue.isSecret() || cue == Cue.REFERENCE) >= SUSPICION ? Hint.SECRET_POSSIBLE : hint;
        }
        return hint;
    }

    private CueOdds odds(Side speaker, List<String> words) {
        return words.isEmpty() ? new CueOdds(Map.of(Cue.NONE, 1.0)) : classifier.classify(speaker, words, history);
    }

    /** A secret's rivals are the others that the evidence leaves room for. */
    private static Meaning meaning(Cue chosen, List<CueOdds> evidence) {
        if (!chosen.isSecret()) {
            return Meaning.of(chosen);
        }
        ToDoubleFunction<Cue> odds =
                cue -> evidence.stream().mapToDouble(each -> each.of(cue)).sum();
        Map<SecretType, Double> rivals = new LinkedHashMap<>();
        for (Cue cue : Cue.values()) {
            if (cue.secret() != null && cue != chosen && odds.applyAsDouble(cue) >= RIVAL) {
                rivals.put(
                        cue.secret(),
                        Math.max(0, Math.log(odds.applyAsDouble(chosen) / odds.applyAsDouble(cue))) + RIVAL_HANDICAP);
            }
        }
        return Meaning.of(chosen).withRivals(rivals);
    }

    private static Cue decide(CueOdds read, CueOdds stream, boolean agree) {
        CueOdds both = agree ? read.weighedBy(stream) : read;
        if (read.ofAny(Cue::isSecret) >= SECRET_FROM_READING) {
            return both.likeliest(Cue::isSecret);
        }
        // Even rough words may overrule a harmless cue.
        boolean leansHarmless = read.likeliest(any -> true).isHarmless();
        if ((agree || leansHarmless) && stream.ofAny(Cue::isSecret) >= SECRET_FROM_STREAM) {
            return stream.likeliest(Cue::isSecret);
        }
        return isWeaklyHarmless(read) && stream.of(Cue.AGAIN) >= SECRET_FROM_STREAM ? Cue.AGAIN : decide(both);
    }

    private static boolean isWeaklyHarmless(CueOdds odds) {
        return odds.likeliest(any -> true).isHarmless() && odds.ofAny(Cue::isHarmless) < BEYOND_DOUBT;
    }

    private static Cue decide(CueOdds odds) {
        double secret = odds.ofAny(Cue::isSecret);
        double harmless = odds.ofAny(Cue::isHarmless);
        if (secret >= SECRET) {
            return odds.likeliest(Cue::isSecret);
        }
        if (harmless >= HARMLESS && secret < SECRET_THAT_VETOES_HARMLESS) {
            return odds.likeliest(Cue::isHarmless);
        }
        if (odds.of(Cue.AGAIN) >= AGAIN) {
            return Cue.AGAIN;
        }
        return odds.of(Cue.MOVED_ON) + harmless >= MOVED_ON ? Cue.MOVED_ON : Cue.NONE;
    }
}
