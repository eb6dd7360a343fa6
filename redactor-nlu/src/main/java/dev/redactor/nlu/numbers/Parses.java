package dev.redactor.nlu.numbers;

import dev.redactor.core.values.Expected;
import dev.redactor.core.values.SecretType;
import dev.redactor.core.values.SpokenValue.Form;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The ways to take one reading of a run as typed values, each with its cost in nats. */
final class Parses {
    /** A cue can be misread, but only digits that cannot be what it asked for outweigh it. */
    private static final double NOT_AS_ASKED = 5;

    private static final double UNCUED_CARD = 1;
    private static final double LIKELY = 1;
    /** An uncued number that fits no type is somebody's phone number or the like. */
    private static final double NO_VALUE = 4.5;

    private static final double NEXT_VALUE = 1.5;
    private static final double NEXT_VALUE_WITHOUT_PAUSE = 1.5;
    private static final int MOST_PARSES = 16;
    private static final int LONGEST_VALUE = 19;
    /** Settles which of two parses of equal cost comes first. */
    private static final Comparator<SecretType> IN_ORDER = Comparator.comparing(
                    (SecretType type) -> type instanceof SecretType.BuiltIn builtIn ? builtIn : null,
                    Comparator.nullsLast(Comparator.<SecretType.BuiltIn>naturalOrder()))
            .thenComparing(SecretType::label);

    record Value(SecretType type, String digits, Form form) {
        @Override
        public String toString() {
            return "Value[" + type + "]";
        }
    }

    record Parse(List<Value> values, double cost) {
        Parse then(Value value, double more) {
            return new Parse(Stream.concat(values.stream(), Stream.of(value)).toList(), cost + more);
        }
    }

    private final Expected expected;
    private final ValueRules rules;

    Parses(Expected expected, ValueRules rules) {
        this.expected = expected;
        this.rules = rules;
    }

    List<Parse> of(List<Sections.Section> sections) {
        List<Parse> parses = List.of(new Parse(List.of(), 0));
        for (Sections.Section section : sections) {
            List<Parse> longer = new ArrayList<>();
            SecretType asked = section.named() != null ? section.named() : expected.asked();
            for (Corrections.Draft draft : Corrections.drafts(section.groups())) {
                for (Parse before : parses) {
                    Parse start = new Parse(before.values(), before.cost() + draft.cost());
                    openings(asked).forEach((type, cost) -> extend(start, draft, 0, type, cost, longer));
                    if (asked == null) {
                        longer.add(new Parse(start.values(), start.cost() + NO_VALUE));
                    }
                }
            }
            parses = longer.stream()
                    .sorted(Comparator.comparingDouble(Parse::cost))
                    .limit(MOST_PARSES)
                    .toList();
        }
        return parses;
    }

    private Map<SecretType, Double> openings(@Nullable SecretType asked) {
        Map<SecretType, Double> costs = new TreeMap<>(IN_ORDER);
        costs.put(SecretType.CARD_NUMBER, asked == null ? UNCUED_CARD : NOT_AS_ASKED);
        if (asked == null) {
            expected.likely()
                    .forEach(type ->
                            costs.put(type, LIKELY * (1 + expected.likely().indexOf(type))));
        } else {
            expected.likely().forEach(type -> costs.put(type, NOT_AS_ASKED));
            if (asked.equals(expected.asked())) {
                expected.rivals().forEach((type, cost) -> costs.merge(type, cost, Math::min));
            }
            costs.put(asked, 0.0);
        }
        return costs;
    }

    /** Takes the draft's digits from {@code first} on as a value of this type, and perhaps more values after it. */
    private void extend(
            Parse before, Corrections.Draft draft, int first, SecretType type, double cost, List<Parse> found) {
        String digits = draft.digits();
        int cvvDigits = cvvDigits(before);
        ValueRules.Fit whole = rules.fit(type, digits.substring(first), cvvDigits);
        found.add(before.then(new Value(type, whole.digits(), whole.form()), cost + whole.cost()));
        for (int end = first + 3; end < Math.min(digits.length(), first + LONGEST_VALUE + 1); end++) {
            ValueRules.Fit part = rules.fit(type, digits.substring(first, end), cvvDigits);
            boolean wrongButWhole = part.form() == Form.INVALID && draft.breaksAt(end);
            if (part.form() == Form.COMPLETE || wrongButWhole) {
                Parse parse = before.then(new Value(type, part.digits(), part.form()), cost + part.cost());
                double split = NEXT_VALUE + (draft.breaksAt(end) ? 0 : NEXT_VALUE_WITHOUT_PAUSE);
                for (SecretType next : type.followers()) {
                    if (parse.values().stream().noneMatch(value -> value.type().equals(next))) {
                        extend(
                                parse,
                                draft,
                                end,
                                next,
                                split + LIKELY * type.followers().indexOf(next),
                                found);
                    }
                }
            }
        }
    }

    private int cvvDigits(Parse parse) {
        for (Value value : parse.values()) {
            if (value.type().equals(SecretType.CARD_NUMBER)) {
                return CardBrand.cvvDigits(value.digits());
            }
        }
        return expected.cvvDigits();
    }
}
