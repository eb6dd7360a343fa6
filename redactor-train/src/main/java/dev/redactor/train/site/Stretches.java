package dev.redactor.train.site;

import dev.redactor.core.evidence.NumberWords;
import dev.redactor.core.evidence.Text;
import dev.redactor.train.site.SiteCall.Figure;
import dev.redactor.train.site.SiteCall.Masked;
import dev.redactor.train.site.SiteCall.Stretch;
import dev.redactor.train.site.SiteCall.Unmasked;
import java.text.Normalizer;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Cuts a turn's text at its pauses and numbers, and drops the numbers' digits, in case one was left unmasked. */
public final class Stretches {

    private static final Pattern BREAK = Pattern.compile("\\[([^\\[\\]]{1,60})]|[.?!]");
    private static final Pattern ORDINAL_ENDING = Pattern.compile("(?<=\\d)(st|nd|rd|th)\\b");
    private static final Pattern ACCENTS = Pattern.compile("\\p{M}");
    /** What stands in brackets and is no number: masked names, and transcribers' remarks. */
    private static final Set<String> NO_NUMBER = Set.copyOf(Text.words(
            "person city inaudible unintelligible crosstalk noise music silence pause laughter laughs cough"));
    /** Words that do not end a number. */
    private static final Set<String> FILLERS = Set.of("uh", "um", "er", "and", "dash", "slash");

    private final List<Stretch> stretches = new ArrayList<>();
    private final List<String> words = new ArrayList<>();
    /** Number words and fillers that are not yet known to be a number. */
    private final List<String> run = new ArrayList<>();

    private @Nullable Masked mask;

    private Stretches() {}

    public static List<Stretch> of(String written) {
        String text = ACCENTS.matcher(Normalizer.normalize(written, Normalizer.Form.NFKD))
                .replaceAll("")
                .toLowerCase(Locale.ROOT);
        text = ORDINAL_ENDING.matcher(text).replaceAll("");
        Stretches cutter = new Stretches();
        Matcher next = BREAK.matcher(text);
        int from = 0;
        for (; next.find(); from = next.end()) {
            Text.words(text.substring(from, next.start())).forEach(cutter::word);
            if (next.group(1) == null) {
                cutter.pause();
            } else {
                cutter.bracketed(next.group(1).strip().replace(' ', '_'));
            }
        }
        Text.words(text.substring(from)).forEach(cutter::word);
        cutter.endRun();
        cutter.cut(null);
        return List.copyOf(cutter.stretches);
    }

    private void word(String word) {
        if (NumberWords.contains(word) || (isInRun() && FILLERS.contains(word))) {
            run.add(word);
        } else {
            endRun();
            words.add(word.intern());
        }
    }

    private void pause() {
        if (!isInRun()) {
            cut(null);
        }
    }

    private void bracketed(String type) {
        if (NO_NUMBER.contains(type)) {
            pause();
            return;
        }
        if (mask != null && !mask.type().equals(type)) {
            endRun();
        }
        mask = new Masked(type);
    }

    private boolean isInRun() {
        return mask != null || !run.isEmpty();
    }

    /** A lone number word is ordinary talk: "one moment", "the three digits". */
    private void endRun() {
        int length = run.stream()
                .filter(NumberWords::contains)
                .mapToInt(word -> Text.isNumeral(word) ? word.length() : 1)
                .sum();
        if (mask != null || length > 1) {
            cut(mask != null ? mask : new Unmasked(length));
        } else {
            run.forEach(
                    word -> words.add(Text.isNumeral(word) ? NumberWords.DIGITS.get(Integer.parseInt(word)) : word));
        }
        run.clear();
        mask = null;
    }

    private void cut(@Nullable Figure number) {
        if (number != null || !words.isEmpty()) {
            stretches.add(new Stretch(List.copyOf(words), number));
        }
        words.clear();
    }
}
