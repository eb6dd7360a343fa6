package dev.redactor.train.cues;

import dev.redactor.core.Side;
import dev.redactor.core.dialogue.Cue;
import dev.redactor.core.dialogue.CueOdds;
import dev.redactor.core.dialogue.History;
import dev.redactor.core.evidence.Text;
import dev.redactor.core.values.SecretType;
import dev.redactor.nlu.cues.LogisticCues;
import dev.redactor.train.cues.Evidence.Kind;
import dev.redactor.train.cues.Evidence.Phrase;
import dev.redactor.train.site.SiteCall;
import dev.redactor.train.site.SiteCall.Figure;
import dev.redactor.train.site.SiteCall.Masked;
import dev.redactor.train.site.SiteCall.SiteTurn;
import dev.redactor.train.site.SiteCall.Stretch;
import dev.redactor.train.site.SiteCall.Unmasked;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Labels a call's phrases by the caller's numbers: one of the few phrases before each number must have asked for it. */
final class Placeholders {
    /** A question, a stall, a "take your time", another stall, and the answer's opening. */
    private static final int PHRASES_BEFORE = 5;
    /** How much less likely each earlier phrase is to be the cue, and a caller's phrase than an agent's. */
    private static final double A_PHRASE_EARLIER = 0.5;

    private static final double FROM_THE_CALLER = 0.1;
    /** A phrase that the base classifier is this sure is an "okay" or a "once more" asked for nothing new. */
    private static final double IDLE = 0.9;
    /** An unmasked number after such a hint of a secret may be one that masking missed. */
    private static final double SUSPECT = 0.2;
    /** After a longer opening, a number is part of a story and no answer to the question. */
    private static final int LONGEST_OPENING_OF_AN_ANSWER = 4;
    /** A shorter opening says nothing of the number. */
    private static final int TELLING_OPENING = 3;

    private static final int SHORT_NUMBER = 4;

    private record Heard(Phrase phrase, CueOdds odds) {}

    private final LogisticCues base;
    private final List<Evidence> evidence = new ArrayList<>();
    private final List<Heard> sinceNumber = new ArrayList<>();
    private @Nullable Figure lastNumber;

    private Placeholders(LogisticCues base) {
        this.base = base;
    }

    static List<Evidence> in(List<SiteCall> calls, LogisticCues base) {
        Placeholders reader = new Placeholders(base);
        for (SiteCall call : calls) {
            call.turns().forEach(reader::read);
            reader.ledNowhere(reader.sinceNumber, Set.of());
            reader.lastNumber = null;
        }
        return reader.evidence;
    }

    static Set<Cue> cues(LogisticCues base, Predicate<Cue> wanted) {
        return base.cues().stream().filter(wanted).collect(Collectors.toUnmodifiableSet());
    }

    private void read(SiteTurn turn) {
        if (turn.speaker() == Side.AGENT) {
            hear(Side.AGENT, turn.words());
        } else if (turn.speaker() == Side.CALLER) {
            boolean holdsSecret = turn.stretches().stream().anyMatch(each -> each.number() instanceof Masked);
            List<String> opening = new ArrayList<>();
            for (Stretch stretch : turn.stretches()) {
                opening.addAll(stretch.words());
                Figure number = stretch.number();
                if (number instanceof Masked || (number != null && !holdsSecret)) {
                    hear(Side.CALLER, opening);
                    answered(number, opening.size());
                    opening.clear();
                }
            }
            hear(Side.CALLER, opening);
        }
    }

    private void hear(Side speaker, List<String> words) {
        if (words.isEmpty()) {
            return;
        }
        Phrase phrase = new Phrase(speaker, List.copyOf(Text.last(History.WORDS, words)));
        sinceNumber.add(new Heard(phrase, phrase.odds(base)));
        if (sinceNumber.size() > PHRASES_BEFORE) {
            ledNowhere(sinceNumber.subList(0, 1), Set.of());
            lastNumber = null;
        }
    }

    private void answered(Figure number, int openingWords) {
        Kind kind = Kind.MASKED;
        Set<Cue> fitting = cues(base, cue -> !cue.isHarmless());
        if (number instanceof Masked masked) {
            Set<Cue> named = cues(base, cue -> isFor(cue, masked.type()));
            kind = named.isEmpty() ? kind : Kind.SECRET;
            fitting = named.isEmpty() ? fitting : named;
        } else if (number instanceof Unmasked unmasked) {
            kind = Kind.HARMLESS;
            fitting = cues(base, cue -> cue.harmlessDigits() >= unmasked.length());
            if (openingWords > LONGEST_OPENING_OF_AN_ANSWER) {
                ledNowhere(sinceNumber.subList(0, sinceNumber.size() - 1), Set.of());
            }
            if (fitting.isEmpty()
                    || sinceNumber.stream().anyMatch(each -> each.odds().ofAny(Cue::isSecret) >= SUSPECT)) {
                sinceNumber.clear();
            }
        }
        boolean goesOn = kind == Kind.SECRET && number.equals(lastNumber);
        int question = goesOn ? -1 : question(kind, fitting);
        if (question >= 0) {
            Heard heard = sinceNumber.remove(question);
            evidence.add(new Evidence(heard.phrase(), kind, narrowed(fitting, number, heard)));
        }
        ledNowhere(sinceNumber, fitting);
        lastNumber = number;
    }

    /** A short number must not teach a cue that would excuse a long one. */
    private Set<Cue> narrowed(Set<Cue> fitting, Figure number, Heard question) {
        if (!(number instanceof Unmasked unmasked) || unmasked.length() > SHORT_NUMBER) {
            return fitting;
        }
        Cue reading = Evidence.reading(question.odds());
        return cues(base, cue -> cue.equals(Cue.SMALL) || (cue.equals(reading) && cue.isHarmless()));
    }

    /** The place of the likeliest cue for the number, or -1. */
    private int question(Kind kind, Set<Cue> fitting) {
        int best = -1;
        double bestOdds = 0;
        for (int place = 0; place < sinceNumber.size(); place++) {
            Heard heard = sinceNumber.get(place);
            boolean fromCaller = heard.phrase().speaker() == Side.CALLER;
            double odds = heard.odds().ofAny(fitting::contains)
                    * Math.pow(A_PHRASE_EARLIER, -place)
                    * (fromCaller ? FROM_THE_CALLER : 1);
            boolean idle = heard.odds().of(Cue.NONE) + heard.odds().of(Cue.AGAIN) >= IDLE
                    || (fromCaller
                            && kind == Kind.HARMLESS
                            && heard.phrase().words().size() < TELLING_OPENING);
            if (!idle && odds > bestOdds) {
                best = place;
                bestOdds = odds;
            }
        }
        return best;
    }

    /** Takes the phrases off the list. Any may have been an unanswered question, so the base's reading stays allowed. */
    private void ledNowhere(List<Heard> phrases, Set<Cue> possible) {
        for (Heard heard : phrases) {
            Cue reading = Evidence.reading(heard.odds());
            evidence.add(new Evidence(
                    heard.phrase(),
                    Kind.OTHER,
                    cues(
                            base,
                            cue -> cue.equals(reading)
                                    || possible.contains(cue)
                                    || !(cue.isSecret() || cue.isHarmless()))));
        }
        phrases.clear();
    }

    private static boolean isFor(Cue cue, String placeholder) {
        SecretType type = cue.secret();
        return type != null && type.label().equals(placeholder);
    }
}
