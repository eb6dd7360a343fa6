package dev.redactor.core.stored;

import dev.redactor.core.CallEvents;
import dev.redactor.core.MaskingPolicy;
import dev.redactor.core.Side;
import dev.redactor.core.dialogue.Cue;
import dev.redactor.core.dialogue.CueOdds;
import dev.redactor.core.dialogue.Dialogue;
import dev.redactor.core.dialogue.History;
import dev.redactor.core.dialogue.Meaning;
import dev.redactor.core.evidence.Hypothesis;
import dev.redactor.core.evidence.PhraseReading;
import dev.redactor.core.evidence.PhraseRequest;
import dev.redactor.core.evidence.Text;
import dev.redactor.core.evidence.Utterance;
import dev.redactor.core.evidence.Word;
import dev.redactor.core.frontier.ReleasedFrame;
import dev.redactor.core.values.Capture;
import dev.redactor.core.values.Secret;
import dev.redactor.core.values.SecretType;
import dev.redactor.core.values.SpokenValue;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Plays a stored call to the live {@link Dialogue}, and notes on each stretch what was known when it was said. */
final class Forethought implements CallEvents {
    /** Fewer digits than this, with no cue, do not raise the guard. */
    static final int SHORTEST_SECRET = 3;

    /** More than a card with its expiry and code, said twice. The work of reading a run grows fast with its length. */
    private static final int LONGEST_RUN = 48;

    private static final double CLEAR_CUE = 0.6;
    private static final double PLAIN_CUE = 0.85;

    private static final Set<String> PHONES = Stretch.words("phone tel mobile cell fax call");
    private static final Set<String> REFERENCES =
            Stretch.words("order ticket invoice case claim booking reference ref tracking confirmation");

    private record Untyped(Stretch stretch, Token token, int digits) {}

    private final Language language;
    private final boolean hasSiteTypes;
    private final Dialogue dialogue;
    private final Deque<Untyped> untyped = new ArrayDeque<>();
    private final Deque<Capture> captures = new ArrayDeque<>();
    private boolean speakerIsKnown;
    private boolean guarded;
    /** Until the next cue, digits are masked without being read as values. */
    private boolean endless;

    private @Nullable String expected;

    Forethought(Language language, MaskingPolicy policy) {
        this.language = language;
        hasSiteTypes = !policy.types().phrases().isEmpty();
        dialogue = new Dialogue(
                (side, words, history) ->
                        speakerIsKnown ? language.cues().classify(side, words, history) : fromEither(words, history),
                language.numbers(),
                new MaskingPolicy(policy.strict(), 0, policy.types()),
                this);
    }

    void follow(Stretch stretch) {
        speakerIsKnown = stretch.passage.speaker() != null;
        if (untypedDigits() > LONGEST_RUN) {
            finish();
            dialogue.distrust();
            guarded = endless = true;
        }
        dialogue.timePassed(stretch.start(), Integer.MAX_VALUE);
        settle();
        endless &= guarded;
        stretch.guarded = guarded;
        stretch.expected = expected;
        if (stretch.isNumber) {
            number(stretch);
        } else {
            talk(stretch);
        }
        settle();
    }

    void finish() {
        dialogue.hangUp(Integer.MAX_VALUE);
        settle();
    }

    @Override
    public void captured(Capture capture) {
        captures.add(capture);
    }

    @Override
    public void released(ReleasedFrame frame) {}

    @Override
    public void wantsRead(PhraseRequest request) {}

    @Override
    public void menuKeys(Secret keys) {}

    private void talk(Stretch stretch) {
        List<String> words = stretch.texts();
        List<String> streamed = stretch.streamed();
        PhraseReading reading = PhraseReading.of(words, 0);
        noteCue(stretch, words);
        if (stretch.cue.equals(Meaning.NONE)) {
            noteCue(stretch, stretch.has(Token.Kind.TYPED) ? spelledOut(words) : streamed);
        }
        Meaning own = hasSiteTypes ? dialogue.meaningOf(stretch.side(), reading, streamed) : Meaning.NONE;
        if (own.listed() && (own.isSecret() || !stretch.cue.isSecret())) {
            stretch.cue = own;
            stretch.plainCue = true;
        }
        endless &= stretch.cue.equals(Meaning.NONE);
        stretch.suspect = guarded && stretch.side() == Side.CALLER && !isPlainTalk(stretch, words);
        List<Token> all = stretch.passage.tokens();
        boolean endsPassageAfterNumber = !stretch.tokens.contains(all.get(0)) && stretch.end() == stretch.passage.end();
        if (endsPassageAfterNumber && stretch.pointsBack() && stretch.cue.isSecret()) {
            return; // It names what was just said, and asks for nothing.
        }
        boolean wasGuarded = dialogue.isGuarded();
        if (stretch.passage.speaker() == Side.CALLER) {
            dialogue.callerSaid(reading, streamed, stretch.start(), stretch.end(), !stretch.suspect);
        } else {
            dialogue.agentSaid(reading, streamed, stretch.start(), stretch.end(), true);
        }
        SecretType named = stretch.cue.secret();
        guarded |= dialogue.isGuarded() && (!wasGuarded || named != null);
        expected = named == null ? expected : named.label();
    }

    private void number(Stretch stretch) {
        List<Word> words = stretch.spelled();
        stretch.digits = language.digits().apply(words);
        stretch.quantity = Quantities.is(stretch);
        if (stretch.side() == Side.AGENT || endless || (stretch.quantity && !dialogue.numbersAreHarmless())) {
            return;
        }
        if (stretch.has(Token.Kind.KEY)) {
            dialogue.keyPressed(stretch.tokens.get(0).text().charAt(0), stretch.start());
        } else {
            dialogue.numberAt(stretch.start());
            dialogue.callerFinished(new Utterance(stretch.start(), stretch.end(), List.of(new Hypothesis(words, 0))));
            stretch.excused = dialogue.numberAt(stretch.end() - 1);
        }
        int counted = 0;
        for (int i = 0, spelled = 0; i < stretch.tokens.size() && !stretch.excused; i++) {
            spelled += Stretch.spelled(stretch.tokens.get(i).word()).size();
            int digits = language.digits()
                    .apply(words.subList(0, Math.min(spelled, words.size())))
                    .length();
            untyped.add(new Untyped(stretch, stretch.tokens.get(i), digits - counted));
            counted = digits;
        }
        guarded |= untypedDigits() >= SHORTEST_SECRET;
    }

    private int untypedDigits() {
        return untyped.stream().mapToInt(Untyped::digits).sum();
    }

    /** Shares the digits of a run that has ended among its values, from the last, since corrections come early. */
    private void settle() {
        while (!captures.isEmpty()) {
            Capture capture = captures.removeLast();
            SpokenValue.Form form = capture.ok()
                    ? SpokenValue.Form.COMPLETE
                    : language.form(capture.type(), capture.value().reveal());
            boolean cutShort = form == SpokenValue.Form.UNFINISHED;
            for (int owed = capture.value().length(); !untyped.isEmpty() && (owed > 0 || captures.isEmpty()); ) {
                Untyped word = untyped.removeLast();
                if (!cutShort || word.stretch().expected != null) {
                    word.stretch().types.put(word.token(), capture.type().label());
                }
                word.stretch().whole = !cutShort && form != SpokenValue.Form.INVALID;
                word.stretch().cutShort = cutShort;
                owed -= word.digits();
            }
        }
        if (!dialogue.isInsideValue()) {
            untyped.clear();
        }
        guarded &= dialogue.isGuarded();
        expected = guarded ? expected : null;
    }

    /** People type "order 123" or "tel: 123" where they would say a sentence. */
    private static List<String> spelledOut(List<String> typed) {
        return Text.last(2, typed).stream()
                .filter(word -> PHONES.contains(word) || REFERENCES.contains(word))
                .flatMap(word -> Stream.of("my", PHONES.contains(word) ? "phone" : "reference", "number", "is"))
                .toList();
    }

    private boolean isPlainTalk(Stretch stretch, List<String> words) {
        return stretch.has(Token.Kind.TYPED)
                || (!stretch.has(Token.Kind.STREAMED)
                        && language.numbers()
                                .isPlainTalk(
                                        PhraseReading.of(
                                                words, language.fluency().applyAsDouble(words)),
                                        stretch.end() - stretch.start(),
                                        false));
    }

    private void noteCue(Stretch stretch, List<String> words) {
        if (words.isEmpty()) {
            return;
        }
        CueOdds odds = fromEither(words, new History());
        for (Predicate<Cue> group : List.<Predicate<Cue>>of(Cue::isSecret, Cue::isHarmless)) {
            if (odds.ofAny(group) >= CLEAR_CUE) {
                stretch.cue = Meaning.of(odds.likeliest(group));
                stretch.plainCue = odds.ofAny(group) >= PLAIN_CUE;
            }
        }
    }

    private CueOdds fromEither(List<String> words, History history) {
        Map<Cue, Double> mean = new HashMap<>();
        for (Side side : Side.values()) {
            language.cues()
                    .classify(side, words, history)
                    .odds()
                    .forEach((cue, p) -> mean.merge(cue, p / 2, Double::sum));
        }
        return new CueOdds(mean);
    }
}
