package dev.redactor.nlu.numbers;

import static java.util.Objects.requireNonNull;

import dev.redactor.core.evidence.Hypothesis;
import dev.redactor.core.evidence.NumberWords;
import dev.redactor.core.evidence.PhraseReading;
import dev.redactor.core.evidence.Utterance;
import dev.redactor.core.evidence.Word;
import dev.redactor.core.values.Checksum;
import dev.redactor.core.values.Expected;
import dev.redactor.core.values.NumberReader;
import dev.redactor.core.values.Remark;
import dev.redactor.core.values.Secret;
import dev.redactor.core.values.SpokenValue;
import java.time.Clock;
import java.time.YearMonth;
import java.util.ArrayDeque;
import java.util.Collections;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * Reads values out of the decoder's alternatives. Each alternative is weighed by how well it matches the audio and by
 * what its type allows, so a checksum repairs a value only when the audio leaves room for it.
 */
public final class SpokenNumbers implements NumberReader {
    private static final int MOST_READINGS = 64;
    /** Readings this many nats behind the best cannot win, whatever the rules say of them. */
    private static final double BEAM = 12;

    /** In nats: a wrong digit is more often another digit than no digit at all. */
    private static final double NOISE = 2;

    private static final double SLIPS_PAST_CHECKSUM = 0.1;
    /** Most wrong words give a value of the wrong length, or a close rival that takes its share. */
    private static final double SLIPS_PAST_FORM = 0.15;

    /** In nats. A reading further behind the best was chosen for its length alone, which vouches for no digit. */
    private static final double SLIGHT_REPAIR = 1.5;

    private final Clock clock;

    public SpokenNumbers(Clock clock) {
        this.clock = clock;
    }

    @Override
    public List<SpokenValue> read(Expected expected, List<Utterance> utterances, List<Remark> remarks, boolean ended) {
        Parses parser = new Parses(expected, new ValueRules(expected, YearMonth.now(clock), ended));
        Map<List<Sections.Section>, List<Parses.Parse>> parsed = new HashMap<>();
        Map<List<Parses.Value>, Double> weights = new LinkedHashMap<>();
        Map<List<Parses.Value>, Hypothesis> bestReadings = new HashMap<>();
        List<Hypothesis> readings = combined(utterances);
        for (Hypothesis reading : readings) {
            for (Parses.Parse parse : parsed.computeIfAbsent(Sections.of(reading.words(), remarks), parser::of)) {
                weights.merge(parse.values(), Math.exp(reading.logProbability() - parse.cost()), Double::sum);
                bestReadings.putIfAbsent(parse.values(), reading);
            }
        }
        List<Parses.Value> best = Collections.max(weights.entrySet(), Map.Entry.comparingByValue())
                .getKey();
        Hypothesis chosen = requireNonNull(bestReadings.get(best));
        double behind = readings.get(0).logProbability() - chosen.logProbability();
        List<Word> words = chosen.words();
        Deque<NumberGrammar.Term> terms = new ArrayDeque<>(NumberGrammar.terms(words));
        Deque<SpokenValue> values = new ArrayDeque<>();
        for (int i = best.size() - 1; i >= 0; i--) {
            Parses.Value value = best.get(i);
            double confidence = Math.min(share(value, weights), takeWordsOf(value, terms, words));
            if (value.type().checksum() == Checksum.NONE) {
                confidence *= Math.exp(Math.min(0, SLIGHT_REPAIR - behind));
            }

            values.addFirst(new SpokenValue(value.type(), new Secret(value.digits()), value.form(), confidence));
        }
        return List.copyOf(values);
    }

    @Override
    public int[] digitEnds(List<Word> words) {
        return NumberGrammar.terms(words).stream()
                .filter(term -> NumberWords.month(words.get(term.first()).text()) == 0)
                .flatMapToInt(term -> term.digits().chars().map(unused -> words.get(term.end() - 1)
                        .end()))
                .toArray();
    }

    @Override
    public boolean isPlainTalk(PhraseReading reading, int frames, boolean insideValue) {
        return PlainTalk.is(reading, frames, insideValue);
    }

    @Override
    public int cvvDigits(Secret cardNumber) {
        return CardBrand.cvvDigits(cardNumber.reveal());
    }

    @Override
    public boolean mayTakeBack(List<String> words) {
        return words.stream().anyMatch(Sections::mayTakeBack);
    }

    /** Takes off the terms that gave the value, and returns how likely it is right, going by their words alone. */
    private static double takeWordsOf(Parses.Value value, Deque<NumberGrammar.Term> terms, List<Word> words) {
        double noneWrong = 1;
        double oneWrong = 0;
        for (int taken = 0; taken < value.digits().length() && !terms.isEmpty(); ) {
            NumberGrammar.Term term = terms.removeLast();
            taken += term.digits().length();
            for (Word word : words.subList(term.first(), term.end())) {
                oneWrong = oneWrong * word.confidence() + noneWrong * (1 - word.confidence());
                noneWrong *= word.confidence();
            }
        }
        boolean checked = value.type().checksum() != Checksum.NONE;
        // A checksum that holds settles one doubtful word. Two wrong ones can slip past it.
        return checked && value.form() == SpokenValue.Form.COMPLETE
                ? afterCheck(noneWrong + oneWrong, SLIPS_PAST_CHECKSUM)
                : afterCheck(noneWrong, SLIPS_PAST_FORM);
    }

    private static double afterCheck(double right, double slips) {
        return right / (right + slips * (1 - right));
    }

    /** The utterance's readings, and one in which its digits were only noise, as far as their confidence allows. */
    private static List<Hypothesis> orNoise(Utterance utterance) {
        List<Word> numbers = utterance.best().stream()
                .filter(word -> NumberWords.contains(word.text()))
                .toList();
        double allWrong = numbers.stream()
                .mapToDouble(word -> Math.log(1 - word.confidence()))
                .sum();
        return numbers.isEmpty()
                ? utterance.hypotheses()
                : Stream.concat(utterance.hypotheses().stream(), Stream.of(new Hypothesis(List.of(), allWrong - NOISE)))
                        .toList();
    }

    private static double share(Parses.Value value, Map<List<Parses.Value>, Double> weights) {
        double with = 0;
        double all = 0;
        for (Map.Entry<List<Parses.Value>, Double> parse : weights.entrySet()) {
            all += parse.getValue();
            with += parse.getKey().contains(value) ? parse.getValue() : 0;
        }
        return with / all;
    }

    /** The best readings of all the utterances taken together. */
    private static List<Hypothesis> combined(List<Utterance> utterances) {
        record Pair(Hypothesis before, Hypothesis next, double logProbability) {}
        List<Hypothesis> readings = List.of(new Hypothesis(List.of(), 0));
        for (Utterance utterance : utterances) {
            double floor = readings.get(0).logProbability()
                    + utterance.hypotheses().get(0).logProbability()
                    - BEAM;
            readings = readings.stream()
                    .flatMap(before -> orNoise(utterance).stream()
                            .map(next -> new Pair(before, next, before.logProbability() + next.logProbability())))
                    .filter(pair -> pair.logProbability() >= floor)
                    .sorted(Comparator.comparingDouble(pair -> -pair.logProbability()))
                    .limit(MOST_READINGS)
                    .map(pair -> new Hypothesis(
                            Stream.concat(pair.before().words().stream(), pair.next().words().stream())
                                    .toList(),
                            pair.logProbability()))
                    .toList();
        }
        return readings;
    }
}
