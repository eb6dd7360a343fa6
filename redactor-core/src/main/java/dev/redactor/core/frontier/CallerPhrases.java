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
 * Groups the caller's other words into phrases and has each read: for the cue it may hold and, when it is held, to
 * clear it.
 */
public final class CallerPhrases {
    /** A pause this long ends a phrase. */
    private static final int PHRASE_GAP = Frames.ofMs(160);

    private static final int LONGEST_PHRASE = Frames.ofMs(6000);

    private static final float NUMBER_AHEAD = 0.5f;

    private final HeldAudio held;
    private final Dialogue dialogue;
    private final NumberReader numbers;
    private final CallEvents events;
    private final StreamedWords streamed = new StreamedWords();
    private final Deque<Phrase> phrases = new ArrayDeque<>();
    private @Nullable Phrase open;
    private int numberEnd;

    public CallerPhrases(HeldAudio held, Dialogue dialogue, NumberReader numbers, CallEvents events) {
        this.held = held;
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

    public boolean awaitsReading() {
        for (Phrase phrase : phrases) {
            if (phrase.awaitsLastReading()) {
                return true;
            }
        }
        return false;
    }

    public void read(PhraseRequest request, PhraseReading reading) {
        for (Phrase phrase : phrases) {
            if (phrase.awaits(request)) {
                judge(phrase, reading);
            }
        }
    }

    void sorted(int frame, Sound sound) {
        if (sound == Sound.WORDS || sound == Sound.DOUBTFUL_WORDS) {
            extend(frame, sound == Sound.DOUBTFUL_WORDS);
        } else if (sound != Sound.SILENCE && sound != Sound.FAINT) {
            numberEnd = frame + 1;
            close(true);
        } else if (open != null && frame - open.end >= PHRASE_GAP) {
            close(false);
        }
        while (!phrases.isEmpty() && phrases.element().judged && frame - phrases.element().end > Frontier.DEADLINE) {
            phrases.remove();
        }
    }

    /** Has the next piece of a held phrase read, if it is due and no number is about to end the phrase anyway. */
    void readOn() {
        if (open != null && held.highestNumberProbability(held.arrived() - PHRASE_GAP, held.arrived()) < NUMBER_AHEAD) {
            ask(open.nextPiece(held, streamed));
        }
    }

    /** Ends the phrase in progress, at a pause or where a number begins. */
    void close(boolean byNumber) {
        if (open != null) {
            Phrase ended = open;
            open = null;
            PhraseRequest request = ended.close(byNumber);
            PhraseReading early = ended.earlyReading();
            if (early != null) {
                judge(ended, early);
            } else if (request != null && (byNumber || ended.wasHeld() || !tookStreamedWords(ended))) {
                ask(request);
            }
        }
    }

    /** The verdict on a held frame of words; null means wait. */
    ReleasedFrame.@Nullable Kind clearance(int frame) {
        if (isCleared(frame)) {
            return ReleasedFrame.Kind.SPEECH;
        }
        for (Phrase phrase : phrases) {
            if (frame >= phrase.start && frame < phrase.end && !phrase.judged) {
                return null;
            }
            if (frame >= phrase.start && frame < phrase.end && phrase.end - phrase.start < Phrase.SHORTEST) {
                return ReleasedFrame.Kind.QUIET; // A click or a breath is not worth a beep.
            }
        }
        return ReleasedFrame.Kind.BEEP;
    }

    boolean isCleared(int frame) {
        for (Phrase phrase : phrases) {
            if (phrase.clears(frame)) {
                return true;
            }
        }
        return false;
    }

    private void extend(int frame, boolean doubtful) {
        if (open == null) {
            open = new Phrase(frame, numberEnd);
            phrases.add(open);
        }
        open.doubtful |= doubtful;
        open.extend(frame, doubtful || dialogue.isGuarded());
        if (open.end - open.start >= LONGEST_PHRASE) {
            close(false);
        }
    }

    private void judge(Phrase phrase, PhraseReading reading) {
        // The phrase recogniser tends to leave digits out, so after a cue its word alone settles no doubt.
        phrase.announces = dialogue.isSecretCue(reading);
        phrase.doubtful &= !dialogue.isGuarded() && !dialogue.isWary() && !phrase.announces;
        boolean cleared = phrase.judge(
                reading,
                streamed,
                dialogue.isInsideValue(),
                (words, frames) -> numbers.isPlainTalk(words, frames, dialogue.isInsideValue()));
        if (phrase.judged) {
            tellDialogue(phrase, reading, cleared);
        } else if (phrase.announces) {
            dialogue.callerIsAnnouncing(held.arrived());
        }
    }

    private boolean tookStreamedWords(Phrase phrase) {
        List<String> heard = streamed.closelyFitting(phrase.start, phrase.end);
        boolean evident = dialogue.needsNoReading(Side.CALLER, heard);
        if (evident) {
            phrase.goUnread();
            tellDialogue(phrase, PhraseReading.of(heard, 0), false);
        }
        return evident;
    }

    private void ask(@Nullable PhraseRequest request) {
        if (request != null) {
            events.wantsRead(request);
        }
    }

    private void tellDialogue(Phrase phrase, PhraseReading reading, boolean cleared) {
        List<String> words = streamed.between(phrase.start, phrase.end);
        boolean bothHeardDigits = !words.isEmpty()
                && words.stream().allMatch(NumberWords::contains)
                && reading.words().stream().anyMatch(NumberWords::contains);
        if (bothHeardDigits && !cleared && (phrase.doubtful || dialogue.isGuarded())) {
            dialogue.numberAt(phrase.start); // A digit that the number head missed, and maybe the first of many.
        } else {
            dialogue.callerSaid(reading, words, phrase.start, phrase.end, cleared);
        }
    }
}
