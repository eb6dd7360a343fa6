package dev.redactor.core.stored;

import static dev.redactor.core.stored.Conversation.BACK;
import static dev.redactor.core.stored.Conversation.ON;

import dev.redactor.core.Side;
import dev.redactor.core.dialogue.Cue;
import dev.redactor.core.dialogue.Meaning;
import dev.redactor.core.values.SecretType;
import dev.redactor.core.values.SpokenValue;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Says which numbers are secret, from what was said both before and after them. */
final class Hindsight {
    /** The label of a number that nothing excused and nothing named. */
    static final String UNKNOWN = "number";

    private static final int SHORTEST_CARD = 13;
    /** Fewer of a caller's digits than this match a secret's by chance. */
    private static final int SHORTEST_REPEAT = 4;
    /** A read-back begins with fewer words than this: "so that's". */
    private static final int SENTENCE = 3;

    private static final int SECRETS_KEPT = 32;

    private record Known(String digits, String label) {
        @Override
        public String toString() {
            return "Known[" + label + "]";
        }
    }

    private final Conversation talk;
    private final Language language;
    private final boolean strict;
    private final Deque<Known> secrets = new ArrayDeque<>();

    Hindsight(Conversation talk, Language language, boolean strict) {
        this.talk = talk;
        this.language = language;
        this.strict = strict;
    }

    /** What masks this number, or null if it is harmless. Numbers are asked about in order. */
    @Nullable
    String label(Stretch number) {
        if (number.quantity && !strict) {
            return null;
        }
        List<Stretch> run = talk.run(number);
        String digits = run.stream().map(group -> group.digits).collect(Collectors.joining());
        String label = label(run, digits);
        if (label != null && number.equals(run.get(0)) && number.side() == Side.CALLER) {
            secrets.addFirst(new Known(withoutCentury(digits), label));
            if (secrets.size() > SECRETS_KEPT) {
                secrets.removeLast();
            }
        }
        return label;
    }

    private @Nullable String label(List<Stretch> run, String digits) {
        Stretch first = run.get(0);
        boolean agent = first.side() == Side.AGENT;
        Meaning before = talk.cueBefore(first);
        Meaning after = talk.cueAfter(run.get(run.size() - 1));
        SecretType named = after.isSecret() ? after.secret() : agent ? before.secret() : null;
        if (named != null) {
            run.forEach(group -> group.types.clear()); // They were guesses.
            return named.label();
        }
        Optional<String> repeated = repeated(withoutCentury(digits), first);
        boolean harmless = agent ? isAgentsOwn(first, digits, before, after) : isHarmless(run, digits, after);
        if (harmless && repeated.isEmpty() && !strict && run.stream().noneMatch(group -> group.has(Token.Kind.KEY))) {
            return null;
        }
        return run.stream()
                .flatMap(group -> group.types.values().stream())
                .findFirst()
                .or(() -> repeated)
                .or(() -> Optional.ofNullable(first.expected))
                .orElse(digits.length() >= SHORTEST_CARD ? SecretType.CARD_NUMBER.label() : UNKNOWN);
    }

    private boolean isHarmless(List<Stretch> run, String digits, Meaning after) {
        Stretch first = run.get(0);
        if (!first.guarded && digits.length() <= Math.max(Forethought.SHORTEST_SECRET - 1, after.harmlessDigits())) {
            return true;
        }
        // "Routing number" is easily misheard as the name of some reference, and nine digits would fit one.
        return (run.stream().allMatch(group -> group.excused) || followsHarmlessCue(first, digits))
                && (first.has(Token.Kind.TYPED)
                        || language.form(SecretType.ROUTING_NUMBER, digits) != SpokenValue.Form.COMPLETE);
    }

    /**
     * Live, a harmless cue is distrusted right after a value, which may have more digits to come. Here it is known
     * whether the value was whole.
     */
    private boolean followsHarmlessCue(Stretch number, String digits) {
        Stretch words = talk.from(number, BACK)
                .filter(each -> each.isNumber || !each.cue.equals(Meaning.NONE) || !each.sharesPassage(number))
                .findFirst()
                .orElse(number);
        if (digits.length() > words.cue.harmlessDigits() || words.gapTo(number) > Conversation.GROUP_PAUSE) {
            return false;
        }
        Optional<Stretch> earlier = talk.from(words, BACK)
                .filter(each -> each.cue.isSecret() || (each.isNumber && each.side() == Side.CALLER))
                .findFirst();
        boolean own = words.sharesPassage(number);
        if (number.guarded) {
            // A caller's lead-in to the next value is easily misheard as one to a date or an amount.
            boolean mayBeMisheard = own && words.cue.cue() == Cue.SMALL;
            return earlier.filter(value -> value.whole).isPresent()
                    && ((words.plainCue && !mayBeMisheard) || (own && words.has(Token.Kind.TYPED)));
        }
        return earlier.filter(value -> value.cutShort).isEmpty() && (words.plainCue || own);
    }

    /** Whether an agent's number is something other than a read-back, which may have been misheard. */
    private boolean isAgentsOwn(Stretch number, String digits, Meaning before, Meaning after) {
        if (digits.length() <= Math.max(before.harmlessDigits(), after.harmlessDigits())) {
            return true;
        }
        Optional<Stretch> callers = talk.from(number, BACK)
                .takeWhile(each -> each.gapTo(number) < Conversation.GROUP_PAUSE)
                .filter(each -> each.isNumber && each.side() == Side.CALLER)
                .findFirst();
        boolean inSentence = callers.filter(each -> each.excused).isPresent()
                || talk.beside(number, BACK)
                        .filter(words -> words.texts().size() >= SENTENCE)
                        .isPresent();
        boolean nearSecret = number.guarded
                || callers.filter(each -> each.guarded && !each.excused).isPresent();
        return (!nearSecret || (inSentence && number.has(Token.Kind.TYPED)))
                && digits.length() <= (inSentence ? Cue.PHONE.harmlessDigits() : Quantities.SMALL);
    }

    /** The label of a secret that has most of these digits, be it earlier in the call or a little later. */
    private Optional<String> repeated(String digits, Stretch own) {
        int shortest = own.side() == Side.AGENT ? Forethought.SHORTEST_SECRET : SHORTEST_REPEAT;
        int needed = Math.max(shortest, Math.min(digits.length(), SHORTEST_CARD) / 2 + 1);
        Stream<Known> coming = talk.from(own, ON)
                .filter(later -> later.guarded)
                .flatMap(later -> later.types.values().stream()
                        .limit(1)
                        .map(type -> new Known(withoutCentury(later.digits), type)));
        return Stream.concat(secrets.stream(), coming)
                .filter(secret -> IntStream.rangeClosed(needed, digits.length())
                        .anyMatch(end -> secret.digits().contains(digits.substring(end - needed, end))))
                .map(Known::label)
                .findFirst();
    }

    /** "December 2029" repeats "12/29". */
    private static String withoutCentury(String digits) {
        return digits.replaceFirst("^(\\d\\d?)20(\\d\\d)$", "$1$2");
    }
}
