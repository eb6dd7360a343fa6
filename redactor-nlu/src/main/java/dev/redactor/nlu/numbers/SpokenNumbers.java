package dev.redactor.nlu.numbers;

import dev.redactor.core.evidence.Hypothesis;
import dev.redactor.core.evidence.NumberWords;
import dev.redactor.core.evidence.PhraseReading;
import dev.redactor.core.evidence.Utterance;
import dev.redactor.core.evidence.Word;
import dev.redactor.core.values.Expected;
import dev.redactor.core.values.NumberReader;
import dev.redactor.core.values.Remark;
import dev.redactor.core.values.Secret;
import dev.redactor.core.values.SpokenValue;
import java.time.Clock;
import java.time.YearMonth;
import java.util.Collections;
import java.util.Comparator;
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

    private final Clock clock;

    public SpokenNumbers(Clock clock) {
        this.clock = clock;
    }

    @Override
    public List<SpokenValue> read(Expected expected, List<Utterance> utterances, List<Remark> remarks, boolean ended) {
        Map<List<Sections.Section>, Double> readings = new LinkedHashMap<>();
        for (Hypothesis reading : combined(utterances)) {
            readings.merge(Sections.of(reading.words(), remarks), Math.exp(reading.logProbability()), Double::sum);
        }
        Parses parser = new Parses(expected, new ValueRules(expected, YearMonth.now(clock), ended));
        Map<List<Parses.Value>, Double> weights = new LinkedHashMap<>();
        readings.forEach((sections, weight) -> parser.of(sections)
                .forEach(parse -> weights.merge(parse.values(), weight * Math.exp(-parse.cost()), Double::sum)));
        return Collections.max(weights.entrySet(), Map.Entry.comparingByValue()).getKey().stream()
                .map(value ->
                        new SpokenValue(value.type(), new Secret(value.digits()), value.form(), share(value, weights)))
                .toList();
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
                    .flatMap(before -> utterance.hypotheses().stream()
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
