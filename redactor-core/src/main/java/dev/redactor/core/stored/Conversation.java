package dev.redactor.core.stored;

import dev.redactor.core.Frames;
import dev.redactor.core.dialogue.Cue;
import dev.redactor.core.dialogue.Meaning;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The stretches in view, in the order in which they began, and how each stands to those around it. */
final class Conversation {
    static final int BACK = -1;
    static final int ON = 1;
    /** Groups of digits belong together across a pause this long, and across a few words from each side. */
    static final int GROUP_PAUSE = Frames.ofMs(8000);

    private static final int WORDS_BETWEEN_GROUPS = 3;
    /** Words this near a number are about it. */
    private static final int SAME_BREATH = Frames.ofMs(2000);

    private static final Set<String> STREETS =
            Stretch.words("street st avenue ave road rd lane boulevard drive terrace");
    private static final int STREET_NAME_WORDS = 3;

    private final List<Stretch> stretches = new ArrayList<>();
    private int forgotten;

    void add(Stretch stretch) {
        stretch.index = forgotten + stretches.size();
        stretches.add(stretch);
    }

    void forgetOldest() {
        stretches.remove(0);
        forgotten++;
    }

    /** The other stretches in one direction, nearest first. */
    Stream<Stretch> from(Stretch stretch, int step) {
        return IntStream.iterate(stretch.index - forgotten + step, i -> i >= 0 && i < stretches.size(), i -> i + step)
                .mapToObj(stretches::get);
    }

    /** What the same side says just before or after. */
    Optional<Stretch> beside(Stretch stretch, int step) {
        return from(stretch, step)
                .filter(other -> other.side() == stretch.side())
                .findFirst()
                .filter(other -> stretch.gapTo(other) <= SAME_BREATH);
    }

    Meaning cueBefore(Stretch number) {
        return beside(number, BACK).map(words -> words.cue).orElse(Meaning.NONE);
    }

    /** "... is my card number" names the number before it, unless another follows to be named. So does a street. */
    Meaning cueAfter(Stretch number) {
        if (beside(number, ON).stream()
                .flatMap(words -> words.texts().stream().limit(STREET_NAME_WORDS))
                .anyMatch(STREETS::contains)) {
            return Meaning.of(Cue.SMALL);
        }
        return beside(number, ON)
                .filter(Stretch::pointsBack)
                .filter(words -> beside(words, ON).filter(words::sharesPassage).isEmpty())
                .map(words -> words.cue)
                .orElse(Meaning.NONE);
    }

    /** The groups of digits that make one number together with this one. */
    List<Stretch> run(Stretch group) {
        List<Stretch> run = new ArrayList<>(List.of(group));
        addGroups(group, BACK, run);
        Collections.reverse(run);
        addGroups(group, ON, run);
        return run;
    }

    private void addGroups(Stretch first, int step, List<Stretch> run) {
        Stretch group = first;
        int ownWords = 0;
        int otherWords = 0;
        for (Iterator<Stretch> rest = from(first, step).iterator(); rest.hasNext(); ) {
            Stretch next = rest.next();
            boolean own = next.side() == group.side();
            if (next.isNumber && own && !next.quantity && group.gapTo(next) <= GROUP_PAUSE) {
                run.add(next);
                group = next;
                ownWords = otherWords = 0;
            } else if (!next.isNumber) {
                ownWords += own ? next.texts().size() : 0;
                otherWords += own ? 0 : next.texts().size();
                if (Math.max(ownWords, otherWords) > WORDS_BETWEEN_GROUPS || !next.cue.equals(Meaning.NONE)) {
                    return;
                }
            } else if (own) {
                return;
            }
        }
    }
}
