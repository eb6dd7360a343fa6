package dev.redactor.asr.look;

import dev.redactor.asr.acoustic.AcousticModel;
import dev.redactor.core.Frames;
import dev.redactor.core.evidence.Word;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;
import java.util.stream.Stream;

/** A beam search for the likeliest strings of a few dozen words, given the odds of the phones. */
final class WordSearch {
    private static final int BEAM = 24;
    private static final int MOST_READINGS = 8;
    private static final double UNHEARD = 1e-5;
    /** The network marks a phone in one step, so a word is this many frames longer at each end than its marks. */
    private static final int EDGE = Frames.ofMs(40);

    private static final class Node {
        final Map<Integer, Node> next = new HashMap<>();
        final List<String> ends = new ArrayList<>();
    }

    private record Place(List<String> words, Node node, int lastPhone) {}

    /** All the ways to reach one place, with the word times of the likeliest. */
    private static final class Paths {
        double endingInBlank;
        double endingInPhone;
        double likeliest;
        List<Word> words = List.of();
        int wordStart;

        double total() {
            return endingInBlank + endingInPhone;
        }
    }

    private final Node root = new Node();
    private final ToDoubleFunction<String> prior;
    private Map<Place, Paths> reached = new HashMap<>();

    WordSearch(Collection<String> vocabulary, Function<String, int[]> phones, ToDoubleFunction<String> prior) {
        this.prior = prior;
        for (String word : vocabulary) {
            Node node = root;
            for (int phone : phones.apply(word)) {
                node = node.next.computeIfAbsent(phone, unused -> new Node());
            }
            node.ends.add(word);
        }
    }

    /** Likeliest first. */
    List<List<Word>> readings(PhoneOdds odds) {
        reach(new Place(List.of(), root, PhoneOdds.BLANK), 1, List.of(), 0).endingInBlank = 1;
        for (int step = 0; step < odds.steps().length; step++) {
            List<Map.Entry<Place, Paths>> kept = likeliest().limit(BEAM).toList();
            reached = new LinkedHashMap<>();
            double scale = 1 / kept.get(0).getValue().total();
            double[] scaled =
                    Arrays.stream(odds.steps()[step]).map(each -> each * scale).toArray();
            for (Map.Entry<Place, Paths> entry : kept) {
                extend(entry.getKey(), entry.getValue(), scaled, step * AcousticModel.STEP_FRAMES);
            }
        }
        return likeliest()
                .filter(entry -> entry.getKey().node() == root)
                .limit(MOST_READINGS)
                .map(entry -> entry.getValue().words)
                .toList();
    }

    private Stream<Map.Entry<Place, Paths>> likeliest() {
        return reached.entrySet().stream()
                .sorted((a, b) ->
                        Double.compare(b.getValue().total(), a.getValue().total()));
    }

    private void extend(Place place, Paths paths, double[] odds, int frame) {
        double rested = paths.total() * odds[PhoneOdds.BLANK];
        double held = paths.endingInPhone * odds[place.lastPhone()];
        Paths same = reach(place, rested + held, paths.words, paths.wordStart);
        same.endingInBlank += rested;
        same.endingInPhone += held;
        int start = place.node() == root ? frame : paths.wordStart;
        for (Map.Entry<Integer, Node> branch : place.node().next.entrySet()) {
            int phone = branch.getKey();
            double weight = (phone == place.lastPhone() ? paths.endingInBlank : paths.total()) * odds[phone];
            if (weight < UNHEARD) {
                continue;
            }
            if (!branch.getValue().next.isEmpty()) {
                reach(new Place(place.words(), branch.getValue(), phone), weight, paths.words, start).endingInPhone +=
                        weight;
            }
            for (String text : branch.getValue().ends) {
                List<Word> words = new ArrayList<>(paths.words);
                words.add(new Word(text, start - EDGE, frame + AcousticModel.STEP_FRAMES + EDGE, 0));
                double ended = weight * prior.applyAsDouble(text);
                reach(new Place(Word.texts(words), root, phone), ended, words, 0).endingInPhone += ended;
            }
        }
    }

    private Paths reach(Place place, double weight, List<Word> words, int wordStart) {
        Paths paths = reached.computeIfAbsent(place, unused -> new Paths());
        if (weight > paths.likeliest) {
            paths.likeliest = weight;
            paths.words = words;
            paths.wordStart = wordStart;
        }
        return paths;
    }
}
