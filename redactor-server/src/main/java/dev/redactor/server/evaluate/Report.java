package dev.redactor.server.evaluate;

import static java.util.Objects.requireNonNull;

import dev.redactor.core.Frames;
import dev.redactor.core.Side;
import dev.redactor.core.evidence.Text;
import dev.redactor.core.evidence.Word;
import java.io.PrintWriter;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;

/** Lays out the figures of the frontier beside those of the published rule. It prints no word and no value. */
public final class Report {
    private static final String ROW = "%-42s%12s%16s%n";

    private final Score frontier = new Score();
    private final Score baseline = new Score();
    private final List<Trial> trials;
    private final PrintWriter out;

    public Report(List<Trial> trials, PrintWriter out) {
        this.trials = trials;
        this.out = out;
        for (Trial trial : trials) {
            frontier.add(trial.truth, trial.frontier);
            baseline.add(trial.truth, trial.baseline);
        }
    }

    public void print(Duration cpu) {
        double seconds = trials.stream()
                .mapToDouble(trial -> trial.frames * Frames.MS / 1000.0)
                .sum();
        out.printf(
                Locale.ROOT,
                "%d calls, %d values, %.0f s of audio%n",
                trials.size(),
                frontier.valuesLeaked.whole,
                seconds);
        out.printf(Locale.ROOT, "CPU time over audio time: %.4f%n", cpu.toMillis() / 1000.0 / seconds);
        for (Side side : Side.values()) {
            out.printf(
                    "Word error rate of the streaming recogniser, %s: %s%n",
                    side.name().toLowerCase(Locale.ROOT), percent(wordErrors(side)));
        }
        out.printf("%n" + ROW, "", "frontier", "on-first-digit");
        row("values leaked", score -> percent(score.valuesLeaked));
        row("secret words heard", score -> percent(score.secretWordsHeard));
        row("ordinary words lost", score -> percent(score.ordinaryWordsLost));
        row("harmless numbers lost", score -> percent(score.harmlessNumbersLost));
        row("captured exactly", score -> percent(score.capturedExactly));
        row("wrong but ok", score -> percent(score.wrongButOk));
        row("delay p50", score -> score.delay(0.5) + " ms");
        row("delay p95", score -> score.delay(0.95) + " ms");
        Set<String> types = new TreeSet<>(frontier.types.keySet());
        types.addAll(baseline.types.keySet());
        for (String type : types) {
            out.println();
            row(type + ": word (digit) error rate", score -> percent(score.ofType(type).digits));
            row(type + ": whole-value error rate", score -> percent(score.ofType(type).wrongValues));
            row(type + ": precision", score -> percent(score.ofType(type).precision));
            row(type + ": recall", score -> percent(score.ofType(type).recall));
        }
    }

    private WordErrors wordErrors(Side side) {
        WordErrors total = WordErrors.NONE;
        for (Trial trial : trials) {
            List<String> said = trial.truth.words().stream()
                    .filter(word -> word.side() == side)
                    .filter(word -> !word.isSecret()
                            || !"keypad"
                                    .equals(trial.truth
                                            .secrets()
                                            .get(word.secret())
                                            .via()))
                    .flatMap(word -> Text.words(word.text()).stream())
                    .toList();
            total = total.plus(WordErrors.between(said, Word.texts(requireNonNull(trial.recognised.get(side)))));
        }
        return total;
    }

    private void row(String name, Function<Score, String> figure) {
        out.printf(ROW, name, figure.apply(frontier), figure.apply(baseline));
    }

    private static String percent(WordErrors errors) {
        return percent(errors.errors(), errors.words());
    }

    private static String percent(Score.Share share) {
        return percent(share.part, share.whole);
    }

    private static String percent(int part, int whole) {
        return whole == 0 ? "-" : String.format(Locale.ROOT, "%.1f%%", 100.0 * part / whole);
    }
}
