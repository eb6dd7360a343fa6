package dev.redactor.server.evaluate;

import dev.redactor.core.Frames;
import dev.redactor.core.Side;
import dev.redactor.core.values.Capture;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.IntStream;

/** The figures of one masking rule over many calls. */
final class Score {
    /** More of a secret word than this is a leak; of a key, any. */
    private static final int LEAK = Frames.ofMs(60);
    /** The "okay, it's" just before a secret may be masked with it. */
    private static final double LEAD_IN_SECONDS = 0.7;

    /** A count out of a total. */
    static final class Share {
        int part;
        int whole;

        void count(boolean isPart) {
            part += isPart ? 1 : 0;
            whole++;
        }
    }

    static final class OfType {
        WordErrors digits = WordErrors.NONE;
        final Share wrongValues = new Share();
        final Share precision = new Share();
        final Share recall = new Share();
    }

    final Share valuesLeaked = new Share();
    final Share secretWordsHeard = new Share();
    final Share ordinaryWordsLost = new Share();
    final Share harmlessNumbersLost = new Share();
    final Share capturedExactly = new Share();
    final Share wrongButOk = new Share();
    final Map<String, OfType> types = new TreeMap<>();
    private final List<Integer> delays = new ArrayList<>();

    void add(Truth truth, Outcome outcome) {
        addAudio(truth, outcome);
        addValues(truth, outcome.captures);
    }

    /** In milliseconds, of the words that were heard. */
    int delay(double quantile) {
        Collections.sort(delays);
        return delays.isEmpty() ? 0 : Frames.MS * delays.get((int) (quantile * (delays.size() - 1)));
    }

    OfType ofType(String type) {
        return types.computeIfAbsent(type, unused -> new OfType());
    }

    private void addAudio(Truth truth, Outcome outcome) {
        Set<Integer> leaked = new HashSet<>();
        TreeSet<Double> secretStarts = new TreeSet<>();
        truth.words().stream().filter(Truth.Said::isSecret).forEach(word -> secretStarts.add(word.start()));
        for (Truth.Said word : truth.words()) {
            List<Integer> heard = IntStream.range(word.firstFrame(), word.endFrame())
                    .mapToObj(outcome.heard::get)
                    .filter(Objects::nonNull)
                    .toList();
            boolean leadIn = !secretStarts
                    .subSet(word.start(), true, word.start() + LEAD_IN_SECONDS, true)
                    .isEmpty();
            boolean isNumber = word.role().equals("number");
            if (word.isSecret()) {
                boolean leak = heard.size()
                        > ("keypad".equals(truth.secrets().get(word.secret()).via()) ? 0 : LEAK);
                secretWordsHeard.count(leak);
                if (leak) {
                    leaked.add(word.secret());
                }
            } else if (word.side() == Side.CALLER && (isNumber || (word.role().equals("keep") && !leadIn))) {
                boolean lost = heard.isEmpty() || 2 * heard.size() < word.endFrame() - word.firstFrame();
                (isNumber ? harmlessNumbersLost : ordinaryWordsLost).count(lost);
                if (!lost) {
                    delays.add(heard.get(heard.size() / 2));
                }
            }
        }
        IntStream.range(0, truth.secrets().size()).forEach(secret -> valuesLeaked.count(leaked.contains(secret)));
    }

    private void addValues(Truth truth, List<Capture> captures) {
        Map<String, Capture> latest = new HashMap<>();
        for (Capture capture : captures) {
            latest.put(capture.type().label(), capture);
            if (capture.ok()) {
                wrongButOk.count(truth.secrets().stream().noneMatch(secret -> matches(secret, capture)));
            }
        }
        latest.keySet().forEach(type -> ofType(type)
                .precision
                .count(truth.secrets().stream().anyMatch(secret -> secret.type().equals(type))));
        for (Truth.Value secret : truth.secrets()) {
            Capture capture = latest.get(secret.type());
            OfType type = ofType(secret.type());
            String digits = capture == null ? "" : capture.value().reveal();
            type.digits = type.digits.plus(WordErrors.between(characters(secret.value()), characters(digits)));
            type.wrongValues.count(!digits.equals(secret.value()));
            type.recall.count(capture != null);
            capturedExactly.count(capture != null && capture.ok() && matches(secret, capture));
        }
    }

    private static boolean matches(Truth.Value secret, Capture capture) {
        return secret.type().equals(capture.type().label())
                && secret.value().equals(capture.value().reveal());
    }

    private static List<String> characters(String digits) {
        return digits.chars().mapToObj(Character::toString).toList();
    }
}
