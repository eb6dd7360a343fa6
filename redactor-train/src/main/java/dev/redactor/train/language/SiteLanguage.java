package dev.redactor.train.language;

import static dev.redactor.asr.decoder.NGrams.EMPTY;
import static java.util.Comparator.comparingDouble;
import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;

import dev.redactor.asr.decoder.LanguageModel;
import dev.redactor.core.evidence.Text;
import dev.redactor.train.site.Site;
import dev.redactor.train.site.SiteCall;
import dev.redactor.train.spelling.SiteLexicon;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Adapts the general language model to a site's calls, and to a language model of its own if it has one. */
public final class SiteLanguage {
    public static final int HIGHEST_ORDER = 6;

    private static final int MOST_WORDS = 35_000;
    /** A recogniser's one-off words are mostly mistakes. */
    private static final int FEWEST_AUTOMATIC_SIGHTINGS = 3;

    private static final int FEWEST_GRAM_SIGHTINGS = 2;

    private final LanguageModel general;
    private final @Nullable LanguageModel own;
    private final Site site;
    private final Set<String> vocabulary = new TreeSet<>();

    public SiteLanguage(LanguageModel general, @Nullable LanguageModel own, Site site, SiteLexicon lexicon) {
        this.general = general;
        this.own = own;
        this.site = site;
        general.grams().vocabulary().stream().filter(lexicon::knows).forEach(vocabulary::add);
        newWords()
                .distinct()
                .filter(word -> !vocabulary.contains(word) && lexicon.admits(word))
                .limit(Math.max(0, MOST_WORDS - vocabulary.size()))
                .toList()
                .forEach(vocabulary::add);
    }

    public Set<String> vocabulary() {
        return vocabulary;
    }

    /** The weights are fitted on calls that the models have not seen, which then join the rest. */
    public List<String> arpa(int order, Consumer<String> notes) {
        Map<String, LanguageModel> models = models(site, order);
        Site fitting = site.holdingOut();
        Map<String, LanguageModel> trial = new LinkedHashMap<>(models);
        trial.putAll(models(fitting, order));
        double[] weights =
                Mixture.weightsFor(List.copyOf(trial.values()), Sentences.ofSite(fitting.heldOut(), word -> true));
        List<String> names = List.copyOf(models.keySet());
        notes.accept(IntStream.range(0, weights.length)
                .mapToObj(i -> String.format(Locale.ROOT, "%s %.2f", names.get(i), weights[i]))
                .collect(joining(", ", "Language model weights: ", ".")));
        return new Mixture(List.copyOf(models.values()), weights).arpa(vocabulary);
    }

    private Map<String, LanguageModel> models(Site from, int order) {
        Map<String, LanguageModel> models = new LinkedHashMap<>(Map.of("general", general));
        addModel("corrected", from.corrected(), order, models);
        addModel("automatic", from.automatic(), order, models);
        if (own != null) {
            models.put("--arpa", own);
        }
        return models;
    }

    private void addModel(String name, List<SiteCall> calls, int order, Map<String, LanguageModel> models) {
        List<List<String>> sentences = Sentences.ofSite(calls, vocabulary::contains);
        if (!sentences.isEmpty()) {
            models.put(name, new KneserNey(sentences, order, FEWEST_GRAM_SIGHTINGS).model());
        }
    }

    /** The commonest first. */
    private Stream<String> newWords() {
        Map<String, Long> sightings = sightings(site.automatic());
        sightings.values().removeIf(count -> count < FEWEST_AUTOMATIC_SIGHTINGS);
        sightings(site.corrected()).forEach((word, count) -> sightings.merge(word, count, Long::sum));
        Stream<String> said = sightings.entrySet().stream()
                .sorted(comparingDouble(seen -> -seen.getValue()))
                .map(Map.Entry::getKey);
        return own == null ? said : Stream.concat(said, wordsOf(own));
    }

    private static Stream<String> wordsOf(LanguageModel model) {
        return model.grams().vocabulary().stream()
                .filter(word -> Text.words(word).equals(List.of(word)) && !Text.isNumeral(word))
                .sorted(comparingDouble(word -> -model.score(EMPTY, model.wordId(word))));
    }

    private static Map<String, Long> sightings(List<SiteCall> calls) {
        return calls.stream().flatMap(SiteCall::words).collect(groupingBy(word -> word, TreeMap::new, counting()));
    }
}
