package dev.redactor.train;

import ai.onnxruntime.OrtException;
import dev.redactor.asr.StreamingModels;
import dev.redactor.train.cues.CueScore;
import dev.redactor.train.cues.SiteCues;
import dev.redactor.train.cues.SiteCues.Stage;
import dev.redactor.train.language.Perplexity;
import dev.redactor.train.site.Listening;
import dev.redactor.train.site.SiteCall;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Collectors;

/** Prints how the base models and the adapted ones do on the held-out calls. It prints none of their words. */
final class Comparison {
    /** About an hour of talk, which gives the word error rate to within a point. */
    private static final int MOST_WORDS_HEARD = 8000;

    private final List<SiteCall> heldOut;
    private final Consumer<String> out;

    Comparison(List<SiteCall> heldOut, Consumer<String> out) {
        this.heldOut = heldOut;
        this.out = out;
    }

    void recognisers(StreamingModels before, StreamingModels after) throws IOException, OrtException {
        Perplexity old = new Perplexity(before.language(), heldOut);
        Perplexity adapted = new Perplexity(after.language(), heldOut);
        out.accept("");
        row("Streaming recogniser", List.of("before", "after"));
        row("unknown words", List.of(percent(old.unknownShare()), percent(adapted.unknownShare())));
        row("perplexity of the known words", List.of(Math.round(old.beside(adapted)), Math.round(adapted.beside(old))));
        double words = 0;
        int errorsBefore = 0;
        int errorsAfter = 0;
        for (SiteCall call : heldOut) {
            Path recording = call.recording();
            if (recording != null && words < MOST_WORDS_HEARD) {
                words += Listening.words(call);
                errorsBefore += Listening.errors(call, recording, before);
                errorsAfter += Listening.errors(call, recording, after);
            }
        }
        if (words > 0) {
            row(
                    "word error rate, on " + (int) words + " words",
                    List.of(percent(errorsBefore / words), percent(errorsAfter / words)));
        } else {
            out.accept("For a word error rate, keep NAME.redacted.wav beside each corrected transcript.");
        }
    }

    void classifiers(SiteCues cues) {
        List<Stage> stages = cues.stages();
        out.accept("");
        row(
                "Cue classifier (* is in the new folder)",
                stages.stream()
                        .map(stage -> (stage.equals(cues.chosen()) ? "*" : "") + stage.name())
                        .toList());
        shares("questions for secrets missed", stages, CueScore::secretsMissed);
        shares("masked numbers taken for harmless", stages, CueScore::maskedTakenForHarmless);
        shares("questions for harmless numbers missed", stages, CueScore::harmlessMissed);
        shares("new false cues in other phrases", stages, CueScore::falseCues);
    }

    private void shares(String name, List<Stage> stages, Function<CueScore, CueScore.Share> figure) {
        row(
                name,
                stages.stream()
                        .map(stage -> figure.apply(stage.score()))
                        .map(share -> share.count() + " of " + share.of())
                        .toList());
    }

    private void row(String name, List<?> cells) {
        out.accept(String.format("%-40s", name)
                + cells.stream().map(cell -> String.format("%15s", cell)).collect(Collectors.joining()));
    }

    private static String percent(double share) {
        return String.format(Locale.ROOT, "%.1f%%", 100 * share);
    }
}
