package dev.redactor.nlu.cues;

import dev.redactor.core.BadInputException;
import dev.redactor.core.Side;
import dev.redactor.core.dialogue.Cue;
import dev.redactor.core.dialogue.CueClassifier;
import dev.redactor.core.dialogue.CueOdds;
import dev.redactor.core.dialogue.History;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/**
 * The cue classifier: multinomial logistic regression, with weights that redactor-train fitted. A site's own weights
 * are added to the general ones, but can never make a secret less likely than the general ones find it.
 */
public final class LogisticCues implements CueClassifier {
    public static final String FILE = "cues.tsv.gz";
    public static final String SITE_FILE = "site-cues.tsv.gz";

    public static final String BIAS = "bias";

    private final CueWeights general;
    private final CueWeights site;

    public LogisticCues(Stream<String> lines) {
        this(new CueWeights(lines));
    }

    private LogisticCues(CueWeights general) {
        this(general, new CueWeights(general.cues(), Map.of()));
    }

    private LogisticCues(CueWeights general, CueWeights site) {
        if (!general.rows().containsKey(BIAS)) {
            throw new BadInputException("the model " + FILE + " is damaged");
        }
        if (!site.cues().equals(general.cues())) {
            throw new BadInputException(SITE_FILE + " was not trained on the " + FILE + " beside it");
        }
        this.general = general;
        this.site = site;
    }

    public static LogisticCues load(Path folder) throws IOException {
        LogisticCues general = new LogisticCues(CueWeights.load(folder.resolve(FILE)));
        Path site = folder.resolve(SITE_FILE);
        return Files.exists(site) ? general.plus(CueWeights.load(site)) : general;
    }

    /** This classifier, with these added to its site's weights. */
    public LogisticCues plus(CueWeights more) {
        Map<String, float[]> rows = new HashMap<>(site.rows());
        more.rows().forEach((feature, row) -> rows.merge(feature, row, LogisticCues::sum));
        return new LogisticCues(general, new CueWeights(more.cues(), rows));
    }

    public CueWeights site() {
        return site;
    }

    public List<Cue> cues() {
        return general.cues();
    }

    @Override
    public CueOdds classify(Side speaker, List<String> phrase, History history) {
        return classify(CueFeatures.of(speaker, phrase, history));
    }

    public CueOdds classify(Set<String> features) {
        double[] scores = generalScores(features);
        CueOdds generalOdds = odds(scores);
        if (site.rows().isEmpty()) {
            return generalOdds;
        }
        site.addTo(scores, features);
        return withSecretsNoLessLikely(odds(scores), generalOdds);
    }

    /** The log odds of each of {@link #cues}, up to a constant, with no floor under the secrets. */
    public double[] scores(Set<String> features) {
        double[] scores = generalScores(features);
        site.addTo(scores, features);
        return scores;
    }

    private double[] generalScores(Set<String> features) {
        double[] scores = new double[cues().size()];
        general.addTo(scores, Set.of(BIAS));
        general.addTo(scores, features);
        return scores;
    }

    private CueOdds odds(double[] scores) {
        double total = Arrays.stream(scores).map(Math::exp).sum();
        Map<Cue, Double> odds = new LinkedHashMap<>();
        for (int cue = 0; cue < scores.length; cue++) {
            odds.put(cues().get(cue), Math.exp(scores[cue]) / total);
        }
        return new CueOdds(odds);
    }

    private static CueOdds withSecretsNoLessLikely(CueOdds adapted, CueOdds general) {
        double secret = adapted.ofAny(Cue::isSecret);
        double floor = general.ofAny(Cue::isSecret);
        if (secret >= floor) {
            return adapted;
        }
        double otherScale = general.ofAny(cue -> !cue.isSecret()) / adapted.ofAny(cue -> !cue.isSecret());
        Map<Cue, Double> odds = new LinkedHashMap<>(adapted.odds());
        odds.replaceAll((cue, chance) -> chance * (cue.isSecret() ? floor / secret : otherScale));
        return new CueOdds(odds);
    }

    private static float[] sum(float[] one, float[] other) {
        float[] sum = one.clone();
        for (int cue = 0; cue < sum.length; cue++) {
            sum[cue] += other[cue];
        }
        return sum;
    }
}
