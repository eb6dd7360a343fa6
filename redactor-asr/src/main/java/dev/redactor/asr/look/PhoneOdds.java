package dev.redactor.asr.look;

import dev.redactor.asr.acoustic.AcousticModel;
import dev.redactor.core.evidence.Word;
import java.util.Arrays;
import java.util.List;

/** What the second look's network makes of an utterance: for each step, the probability of each phone and of none. */
public record PhoneOdds(double[][] steps) {
    public static final int BLANK = 0;

    /** Sums over every way to spread the phones over the steps, with blanks between them (CTC's forward pass). */
    double logLikelihood(int[] phones) {
        // Even places are the blanks around the phones.
        double[] paths = new double[2 * phones.length + 1];
        paths[0] = 1;
        double logScale = 0;
        for (double[] step : steps) {
            double total = 0;
            for (int place = paths.length - 1; place >= 0; place--) {
                int phone = place % 2 == 0 ? BLANK : phones[place / 2];
                boolean skipsBlank = phone != BLANK && place > 1 && phone != phones[place / 2 - 1];
                paths[place] += (place > 0 ? paths[place - 1] : 0) + (skipsBlank ? paths[place - 2] : 0);
                paths[place] *= step[phone];
                total += paths[place];
            }
            for (int place = 0; place < paths.length; place++) {
                paths[place] /= total;
            }
            logScale += Math.log(total);
        }
        double ended = paths[paths.length - 1] + (phones.length > 0 ? paths[paths.length - 2] : 0);
        return logScale + Math.log(Math.max(Double.MIN_NORMAL, ended));
    }

    /** The steps that a word spans, and one more on each side. */
    List<double[]> around(Word word) {
        int end = Math.min(steps.length, word.end() / AcousticModel.STEP_FRAMES + 1);
        int start = Math.max(0, Math.min(end, word.start() / AcousticModel.STEP_FRAMES) - 1);
        return Arrays.asList(steps).subList(start, Math.max(start + 1, end));
    }
}
