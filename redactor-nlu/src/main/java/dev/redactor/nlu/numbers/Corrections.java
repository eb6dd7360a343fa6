package dev.redactor.nlu.numbers;

import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;

/** Works out which digits stand after a caller has corrected themselves or started over. */
final class Corrections {
    /** What came just before a group of digits. */
    enum Lead {
        PAUSE,
        CORRECTION,
        RESTART
    }

    record Group(Lead lead, String digits) {
        @Override
        public String toString() {
            return "Group[" + lead + "]";
        }
    }

    /** One way to take the groups; {@code breaks} has a bit set at each digit that begins a group. */
    record Draft(String digits, long breaks, double cost) {
        boolean breaksAt(int digit) {
            return digit < Long.SIZE && (breaks >>> digit & 1) == 1;
        }

        @Override
        public String toString() {
            return "Draft";
        }
    }

    private static final int MOST_DRAFTS = 12;
    /** In nats: the cost of taking back an odd number of digits, and of a "sorry" that took back nothing. */
    private static final double ODD_AMOUNT = 4;

    private static final double NOTHING = 3;
    private static final double EVERYTHING = 1;
    /** The word that marks a correction can go unheard. */
    private static final double UNMARKED = 5;
    /** What is said again mostly matches what it replaces. */
    private static final double GAIN_PER_REPEATED_DIGIT = 1;

    private Corrections() {}

    static List<Draft> drafts(List<Group> groups) {
        List<Draft> drafts = List.of(new Draft("", 0, 0));
        for (Group group : groups) {
            drafts = drafts.stream()
                    .flatMap(draft -> IntStream.rangeClosed(0, draft.digits().length())
                            .mapToObj(taken -> continued(draft, group, taken))
                            .filter(next -> next.cost() < Double.POSITIVE_INFINITY))
                    .sorted(Comparator.comparingDouble(Draft::cost))
                    .limit(MOST_DRAFTS)
                    .toList();
        }
        return drafts;
    }

    private static Draft continued(Draft draft, Group group, int taken) {
        int kept = draft.digits().length() - taken;
        double cost = draft.digits().isEmpty() ? 0 : cost(draft, group, taken);
        if (cost == Double.POSITIVE_INFINITY) {
            return new Draft("", 0, cost);
        }
        long breaks = kept < Long.SIZE ? (draft.breaks() & ((1L << kept) - 1)) | 1L << kept : draft.breaks();
        return new Draft(draft.digits().substring(0, kept) + group.digits(), breaks, draft.cost() + cost);
    }

    private static double cost(Draft draft, Group group, int taken) {
        int kept = draft.digits().length() - taken;
        int repeated = 0;
        for (int i = 0; i < Math.min(taken, group.digits().length()); i++) {
            repeated += draft.digits().charAt(kept + i) == group.digits().charAt(i) ? 1 : 0;
        }
        double gain = Math.min(4, repeated) * GAIN_PER_REPEATED_DIGIT;
        boolean lastGroup = taken > 0 && kept == Long.SIZE - 1 - Long.numberOfLeadingZeros(draft.breaks());
        return switch (group.lead()) {
            case PAUSE -> {
                boolean echo = (kept == 0 || lastGroup)
                        && repeated >= 2
                        && repeated >= Math.min(taken, group.digits().length()) - 1;
                yield taken == 0 ? 0 : echo ? UNMARKED + 2 - gain / 2 : Double.POSITIVE_INFINITY;
            }
            case RESTART -> (kept == 0 ? 0 : lastGroup ? NOTHING : 2 * ODD_AMOUNT) - gain;
            case CORRECTION -> {
                boolean natural = lastGroup || taken == group.digits().length();
                yield (taken == 0 ? NOTHING : natural ? 0 : kept == 0 ? EVERYTHING : ODD_AMOUNT) - gain;
            }
        };
    }
}
