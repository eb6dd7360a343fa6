package dev.redactor.core.frontier;

import dev.redactor.core.CallEvents;
import dev.redactor.core.Frames;
import dev.redactor.core.Side;
import dev.redactor.core.dialogue.Dialogue;
import dev.redactor.core.evidence.NumberWords;
import dev.redactor.core.evidence.PhraseReading;
import dev.redactor.core.evidence.PhraseRequest;
import dev.redactor.core.evidence.Word;
import dev.redactor.core.values.NumberReader;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Groups the caller's other words into phrases and has each read: for the cue it may hold and, after a cue, to clear
 * it. A long phrase that is being held is read in pieces.
 */
public final class CallerPhrases {
    /** A pause this long ends a phrase. */
    private static final int PHRASE_GAP = Frames.ofMs(160);

    private static final int SHORTEST_PHRASE = Frames.ofMs(200);
    private static final int LONGEST_PHRASE = Frames.ofMs(6000);
    private static final int PADDING = Frames.ofMs(80);
    /** A held phrase is read again each time it has grown by this much. */
    private static final int PIECE = Frames.ofMs(600);
    /** The end of a piece may be half a word, so it waits for the next reading. */
    private static final int PIECE_MARGIN = Frames.ofMs(100);
    /** What runs straight into a secret may be its misheard first digit, so this much of it is never cleared. */
    private static final int LEAD_IN = Frames.ofMs(440);

    private static final class Phrase {
        final int start;
        int end;
        boolean closed;
        boolean doubtful;
        boolean runsIntoNumber;
        int askedUntil;
        int heldUntil;
        int clearedUntil;
        boolean judged;

        @Nullable
        PhraseRequest request;

        boolean requestIsWhole;

        Phrase(int start) {
            this.start = start;
            end = askedUntil = clearedUntil = start;
        }

        boolean isHeld() {
            return heldUntil > clearedUntil;
        }
    }

    private final Dialogue dialogue;
    private final NumberReader numbers;
    private final CallEvents events;
    private final StreamedWords streamed = new StreamedWords();
    private final Deque<Phrase> phrases = new ArrayDeque<>();
    private @Nullable Phrase open;
    private int lastNumber = -PADDING;

    public CallerPhrases(Dialogue dialogue, NumberReader numbers, CallEvents events) {
        this.dialogue = dialogue;
        this.numbers = numbers;
        this.events = events;
    }

    public void streamed(List<Word> words) {
        streamed.update(words);
    }

    /** The streaming recogniser's words for the phrase in progress. */
    public List<String> openWords() {
        return open == null ? List.of() : streamed.between(open.start, Integer.MAX_VALUE);
    }

    public boolean busy() {
        return open != null || awaitsReading();
    }

    public void read(PhraseRequest request, PhraseReading reading) {
        for (Phrase phrase : phrases) {
            if (request.equals(phrase.request)) {
                phrase.request = null;
                judge(phrase, reading);
            }
        }
    }

    public boolean awaitsReading() {
        for (Phrase phrase : phrases) {
            if (phrase.closed && !phrase.judged) {
                return true;
            }
        }
        return false;
    }

    void sorted(int frame, Sound sound) {
        if (sound == Sound.WORDS || sound == Sound.DOUBTFUL_WORDS) {
            extend(frame, sound == Sound.DOUBTFUL_WORDS);
        } else if (sound != Sound.SILENCE && sound != Sound.FAINT) {
            lastNumber = frame;
            interrupt();
        } else if (open != null && frame - open.end >= PHRASE_GAP) {
            close(open);
        }
        while (!phrases.isEmpty() && phrases.element().judged && frame - phrases.element().end > Frontier.DEADLINE) {
            phrases.remove();
        }
    }

    /** A number begins, which ends the phrase in progress. */
    void interrupt() {
        if (open != null) {
            open.runsIntoNumber = true;
            close(open);
        }
    }

    /** The verdict on a frame of words after a cue; null means wait. */
    ReleasedFrame.@Nullable Kind clearance(int frame) {
        if (isCleared(frame)) {
            return ReleasedFrame.Kind.SPEECH;
        }
        for (Phrase phrase : phrases) {
            if (frame >= phrase.start && frame < phrase.end) {
                if (!phrase.judged && !(phrase.runsIntoNumber && frame >= phrase.end - LEAD_IN)) {
                    return null;
                }
                return phrase.end - phrase.start < SHORTEST_PHRASE ? ReleasedFrame.Kind.QUIET : ReleasedFrame.Kind.BEEP;
            }
        }
        return ReleasedFrame.Kind.BEEP;
    }

    boolean isCleared(int frame) {
        for (Phrase phrase : phrases) {
            if (frame >= phrase.start && frame < phrase.clearedUntil) {
                return true;
            }
        }
        return false;
    }

    private void extend(int frame, boolean doubtful) {
        if (open == null) {
            open = new Phrase(frame);
            phrases.add(open);
        }
        open.end = frame + 1;
        open.doubtful |= doubtful;
        open.heldUntil = doubtful || dialogue.isGuarded() ? open.end : open.heldUntil;
        if (open.end - open.start >= LONGEST_PHRASE) {
            close(open);
        } else if (open.isHeld() && open.request == null && open.end - open.askedUntil >= PIECE) {
            ask(open);
        }
    }

    private void close(Phrase phrase) {
        open = null;
        phrase.closed = true;
        if (phrase.end - phrase.start < SHORTEST_PHRASE) {
            phrase.judged = true;
        } else {
            ask(phrase);
        }
    }

    private void ask(Phrase phrase) {
        int start = Math.max(phrase.start - PADDING, Math.min(phrase.start, lastNumber + 1));
        int end = phrase.end + (phrase.closed && !phrase.runsIntoNumber ? PADDING : 0);
        boolean urgent = phrase.runsIntoNumber || phrase.isHeld();
        phrase.request = new PhraseRequest(Side.CALLER, Math.max(0, start), end, urgent);
        phrase.requestIsWhole = phrase.closed;
        phrase.askedUntil = phrase.end;
        events.wantsRead(phrase.request);
    }

    private void judge(Phrase phrase, PhraseReading reading) {
        int end = phrase.askedUntil;
        boolean plain = numbers.isPlainTalk(reading, end - phrase.start, dialogue.isInsideValue());
        if (plain) {
            int margin = !phrase.requestIsWhole ? PIECE_MARGIN : phrase.runsIntoNumber ? LEAD_IN : 0;
            int until = margin == 0 ? end : streamed.lastBoundary(end - margin - PIECE / 2, end - margin);
            phrase.clearedUntil = Math.max(phrase.clearedUntil, until);
        }
        if (phrase.requestIsWhole) {
            phrase.judged = true;
            List<String> words = streamed.between(phrase.start, end);
            if (phrase.doubtful
                    && !plain
                    && !words.isEmpty()
                    && words.stream().allMatch(NumberWords::contains)
                    && reading.words().stream().anyMatch(NumberWords::contains)) {
                dialogue.numberAt(phrase.start); // A digit on its own, which may be the first of many.
                return;
            }
            dialogue.callerSaid(reading, words, phrase.start, end, plain && !phrase.runsIntoNumber);
        }
    }
}
