package dev.redactor.train.spelling;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Shares each word's phones out among its letters, by expectation-maximisation. A graphone is a letter followed by its
 * phones, of which it has up to two: "box" is {@code bB}, {@code oAA}, {@code xK_S}.
 */
final class Graphones {
    private static final int MOST_PHONES = 2;
    private static final int ROUNDS = 8;
    /** Most letters have one phone, and the first round needs to be told so. */
    private static final double FIRST_ODDS_OF_OTHER_LENGTHS = 0.1;

    record Entry(String word, List<String> phones) {}

    private final Map<String, Integer> ids = new HashMap<>();
    private final List<String> graphones = new ArrayList<>();
    private double[] odds = new double[0];

    private Graphones() {}

    /** Leaves out a word with too many phones for its letters. */
    static List<List<String>> of(List<Entry> entries) {
        Graphones aligner = new Graphones();
        List<Lattice> lattices = entries.stream()
                .filter(entry ->
                        entry.phones().size() <= MOST_PHONES * entry.word().length())
                .map(entry -> aligner.new Lattice(entry))
                .toList();
        aligner.odds = aligner.graphones.stream()
                .mapToDouble(each -> each.length() == 1 || each.contains("_") ? FIRST_ODDS_OF_OTHER_LENGTHS : 1)
                .toArray();
        for (int round = 0; round < ROUNDS; round++) {
            double[] counts = new double[aligner.odds.length];
            lattices.forEach(lattice -> lattice.expect(counts));
            double total = Arrays.stream(counts).sum();
            aligner.odds = Arrays.stream(counts).map(count -> count / total).toArray();
        }
        return lattices.stream().map(Lattice::likeliest).toList();
    }

    static String phonesOf(String graphone) {
        return graphone.substring(1).replace('_', ' ');
    }

    /** Every way to share out one word's phones. A place is a count of letters and of phones, taken so far. */
    private final class Lattice {
        private final int letters;
        private final int width;
        /** For each place and each number of phones that the next letter may take, the graphone. */
        private final int[] steps;

        Lattice(Entry entry) {
            letters = entry.word().length();
            width = entry.phones().size() + 1;
            steps = new int[letters * width * (MOST_PHONES + 1)];
            for (int place = 0; place < letters * width; place++) {
                for (int taken = 0; taken <= reach(place); taken++) {
                    List<String> phones = entry.phones().subList(place % width, place % width + taken);
                    steps[place * (MOST_PHONES + 1) + taken] =
                            ids.computeIfAbsent(entry.word().charAt(place / width) + String.join("_", phones), each -> {
                                graphones.add(each);
                                return graphones.size() - 1;
                            });
                }
            }
        }

        void expect(double[] counts) {
            double[] after = oddsOfTheRest();
            double[] before = new double[after.length];
            before[0] = 1;
            for (int place = 0; after[0] > 0 && place < letters * width; place++) {
                for (int taken = 0; taken <= reach(place); taken++) {
                    double through = before[place] * odds[step(place, taken)];
                    before[place + width + taken] += through;
                    counts[step(place, taken)] += through * after[place + width + taken] / after[0];
                }
            }
        }

        List<String> likeliest() {
            double[] after = oddsOfTheRest();
            List<String> path = new ArrayList<>();
            for (int place = 0; place < letters * width; ) {
                int best = 0;
                for (int taken = 1; taken <= reach(place); taken++) {
                    best = via(place, taken, after) > via(place, best, after) ? taken : best;
                }
                path.add(graphones.get(step(place, best)));
                place += width + best;
            }
            return path;
        }

        private double[] oddsOfTheRest() {
            double[] after = new double[(letters + 1) * width];
            after[after.length - 1] = 1;
            for (int place = letters * width - 1; place >= 0; place--) {
                for (int taken = 0; taken <= reach(place); taken++) {
                    after[place] += via(place, taken, after);
                }
            }
            return after;
        }

        private double via(int place, int taken, double[] after) {
            return odds[step(place, taken)] * after[place + width + taken];
        }

        private int reach(int place) {
            return Math.min(MOST_PHONES, width - 1 - place % width);
        }

        private int step(int place, int taken) {
            return steps[place * (MOST_PHONES + 1) + taken];
        }
    }
}
