package dev.redactor.nlu.numbers;

import dev.redactor.core.Frames;
import dev.redactor.core.dialogue.Cue;
import dev.redactor.core.evidence.NumberWords;
import dev.redactor.core.evidence.Text;
import dev.redactor.core.evidence.Word;
import dev.redactor.core.values.Remark;
import dev.redactor.core.values.SecretType;
import dev.redactor.nlu.numbers.Corrections.Group;
import dev.redactor.nlu.numbers.Corrections.Lead;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Cuts one reading of a run into groups of digits, and into sections wherever the caller names a new value. */
final class Sections {
    /** A pause this long separates groups. */
    private static final int GROUP_GAP = Frames.ofMs(160);

    /** The end of an announcement may hold this much of the value. */
    private static final int FIRST_DIGIT = Frames.ofMs(600);

    private static final Set<String> CORRECTING = Set.copyOf(
            Text.words("sorry no nope mean meant oops actually correction scratch excuse wrong rather make mistake"));
    private static final Set<String> RESTARTING = Set.copyOf(Text.words("start starting restart beginning top"));

    private static final Set<String> HESITATING = Set.copyOf(Text.words("wait hang hold uh um er hmm"));

    private static final Set<String> CURRENCY = Set.of("dollar", "dollars", "bucks", "cents");
    /** "One thousand two hundred and thirty five". More number words than that are digits with a misheard end. */
    private static final int LONGEST_SUM = 7;

    /** {@code named} is the type that the caller announced for it, if any. */
    record Section(@Nullable SecretType named, List<Group> groups) {}

    private final List<Section> sections = new ArrayList<>();
    private List<Group> groups = new ArrayList<>();
    private @Nullable Lead lead = Lead.PAUSE;

    private Sections() {
        sections.add(new Section(null, groups));
    }

    static boolean mayTakeBack(String word) {
        return CORRECTING.contains(word) || RESTARTING.contains(word) || HESITATING.contains(word);
    }

    static List<Section> of(List<Word> heard, List<Remark> remarks) {
        List<Word> words = withoutSums(heard).stream()
                .filter(word -> remarks.stream().noneMatch(remark -> holdsNoDigit(remark, word)))
                .toList();
        Deque<Remark> ahead = new ArrayDeque<>(
                remarks.stream().sorted(Comparator.comparingInt(Remark::start)).toList());
        Sections cutter = new Sections();
        int next = 0;
        for (NumberGrammar.Term term : NumberGrammar.terms(words)) {
            Word first = words.get(term.first());
            if (term.first() > next
                    || (next > 0 && first.start() - words.get(next - 1).end() >= GROUP_GAP)) {
                cutter.otherWords(Word.texts(words.subList(next, term.first())));
            }
            while (!ahead.isEmpty() && ahead.element().start() < first.start()) {
                cutter.remark(ahead.remove());
            }
            cutter.digits(term.digits());
            next = term.end();
        }
        return cutter.sections.stream()
                .filter(section -> !section.groups().isEmpty())
                .toList();
    }

    /** A sum of money is no part of a secret, whatever was asked. */
    private static List<Word> withoutSums(List<Word> heard) {
        List<Word> kept = new ArrayList<>();
        int numberStart = 0;
        for (Word word : heard) {
            if (!kept.isEmpty() && word.start() - kept.get(kept.size() - 1).end() >= GROUP_GAP) {
                numberStart = kept.size();
            }
            if (CURRENCY.contains(word.text()) && kept.size() - numberStart <= LONGEST_SUM) {
                kept.subList(numberStart, kept.size()).clear();
            }
            kept.add(word);
            numberStart = NumberWords.contains(word.text()) || word.text().equals("and") ? numberStart : kept.size();
        }
        return kept;
    }

    /** What sounds like a digit early in an announcement ("take down my") is part of the announcement. */
    private static boolean holdsNoDigit(Remark remark, Word word) {
        boolean announces = remark.meaning().namesNumber();
        int end = remark.cleared() ? remark.end() : announces ? remark.end() - FIRST_DIGIT : remark.start();
        return word.middle() >= remark.start() && word.middle() < end;
    }

    private void otherWords(List<String> words) {
        if (words.stream().anyMatch(RESTARTING::contains)) {
            mark(Lead.RESTART);
        }
        mark(words.stream().anyMatch(CORRECTING::contains) ? Lead.CORRECTION : Lead.PAUSE);
    }

    private void remark(Remark remark) {
        if (remark.meaning().isSecret()) {
            groups = new ArrayList<>();
            sections.add(new Section(remark.meaning().secret(), groups));
        } else if (remark.meaning().isHarmless()) {
            groups = new ArrayList<>(); // A harmless number belongs to no section.
        }
        otherWords(remark.words());
        mark(remark.meaning().cue() == Cue.AGAIN ? Lead.CORRECTION : Lead.PAUSE);
    }

    private void mark(Lead found) {
        lead = lead == null || found.compareTo(lead) > 0 ? found : lead;
    }

    private void digits(String digits) {
        if (lead == null) {
            Group open = groups.remove(groups.size() - 1);
            groups.add(new Group(open.lead(), open.digits() + digits));
        } else {
            groups.add(new Group(lead, digits));
        }
        lead = null;
    }
}
