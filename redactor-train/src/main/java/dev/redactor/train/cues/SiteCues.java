package dev.redactor.train.cues;

import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;

import dev.redactor.core.Side;
import dev.redactor.core.dialogue.Cue;
import dev.redactor.core.evidence.Text;
import dev.redactor.nlu.cues.LogisticCues;
import dev.redactor.train.cues.Evidence.Kind;
import dev.redactor.train.cues.Evidence.Phrase;
import dev.redactor.train.cues.SiteWeights.Example;
import dev.redactor.train.site.Site;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** Adapts the classifier to a site's corrected calls, then self-trains it on the automatic ones. */
public final class SiteCues {
    /** A scripted phrase recurs in every call, and would otherwise drown the rest. */
    private static final double MOST_REPEATS = 4;
    /** Distinct phrases of each kind, which bounds the time. */
    private static final int MOST_PHRASES = 8000;

    /** Secrets with no cue of their own. Their questions resemble harmless ones, and a site's calls may hold none. */
    private static final List<String> UNTYPED_SECRETS =
            List.of("pin", "pin number", "passcode", "password", "access code", "one time code", "passport number");

    private static final List<String> QUESTIONS =
            List.of("what's your ", "can I have the ", "please tell me your ", "and the ");

    /** A classifier with its score on the held-out calls. */
    public record Stage(String name, LogisticCues classifier, CueScore score) {}

    private final LogisticCues base;
    private final List<Evidence> heldOut;
    private final List<Evidence> safeguards = new ArrayList<>();
    private final Consumer<String> notes;
    private final List<Stage> stages = new ArrayList<>();
    private Stage chosen;

    public SiteCues(LogisticCues base, Site site, Mishearing mishearing, Consumer<String> notes) {
        this.base = base;
        this.notes = notes;
        heldOut = Placeholders.in(site.heldOut(), base);
        chosen = stage("before", base);
        for (String secret : UNTYPED_SECRETS) {
            QUESTIONS.forEach(question -> safeguards.add(new Evidence(
                    new Phrase(Side.AGENT, Text.words(question + secret)),
                    Kind.MASKED,
                    Placeholders.cues(base, cue -> !cue.isHarmless()))));
        }
        List<Evidence> corrected = Placeholders.in(site.corrected(), base);
        List<Evidence> automatic = Placeholders.in(site.automatic(), base);
        List<Example> labelled =
                examples(Stream.concat(safeguards.stream(), corrected.stream()).toList());
        if (holdsNumbers(corrected)
                && !consider(stage("corrected", SiteWeights.fit(base, labelled, mishearing)), corrected)) {
            // Harmless cues are what can let a secret through.
            List<Example> cautious = labelled.stream()
                    .filter(example -> !example.cues().stream().allMatch(Cue::isHarmless))
                    .toList();
            consider(stage("secrets-only", SiteWeights.fit(base, cautious, mishearing)), corrected);
        }
        if (holdsNumbers(automatic)) {
            LogisticCues student = new SelfTraining(base, mishearing)
                    .train(
                            chosen.classifier(),
                            labelled,
                            sample(automatic.stream().distinct().toList()));
            consider(stage("self-trained", student), corrected);
        }
        if (stages.size() == 1) {
            notes.accept("The classifier stays as it was: no call has a caller's number with its question.");
        }
    }

    /** The base first. */
    public List<Stage> stages() {
        return stages;
    }

    public Stage chosen() {
        return chosen;
    }

    private Stage stage(String name, LogisticCues classifier) {
        Stage stage = new Stage(name, classifier, CueScore.of(classifier, heldOut));
        stages.add(stage);
        return stage;
    }

    /** Chooses the stage if it is safe and no worse, and says whether it was safe. */
    private boolean consider(Stage next, List<Evidence> corrected) {
        boolean safe = Stream.of(heldOut, safeguards, corrected)
                .allMatch(test -> CueScore.of(next.classifier(), test).isAsSafeAs(CueScore.of(base, test)));
        if (safe && next.score().mistakes() <= chosen.score().mistakes()) {
            chosen = next;
        } else {
            notes.accept("The " + next.name() + " classifier is not used: "
                    + (safe ? "it makes more mistakes on the held-out calls." : "it is worse at noticing secrets."));
        }
        return safe;
    }

    /** A phrase that led to different things shares its weight among them, as often as each followed. */
    private static List<Example> examples(List<Evidence> evidence) {
        Map<Phrase, Long> said = evidence.stream().collect(groupingBy(Evidence::phrase, counting()));
        Map<Evidence, Long> shown = evidence.stream().collect(groupingBy(each -> each, LinkedHashMap::new, counting()));
        List<Evidence> sampled = sample(List.copyOf(shown.keySet()));
        Set<Phrase> phrases = Set.copyOf(sampled.stream().map(Evidence::phrase).toList());
        List<Example> examples = new ArrayList<>();
        shown.forEach((each, count) -> {
            if (phrases.contains(each.phrase())) {
                double weight = count * Math.min(1, MOST_REPEATS / said.getOrDefault(each.phrase(), count));
                examples.add(new Example(each.phrase(), each.cues(), weight));
            }
        });
        return examples;
    }

    private static List<Evidence> sample(List<Evidence> distinct) {
        return Stream.of(Kind.values())
                .flatMap(kind ->
                        distinct.stream().filter(each -> each.kind() == kind).limit(MOST_PHRASES))
                .toList();
    }

    private static boolean holdsNumbers(List<Evidence> evidence) {
        return evidence.stream().anyMatch(each -> each.kind() != Kind.OTHER);
    }
}
