package dev.redactor.core.frontier;

import dev.redactor.core.Frames;
import dev.redactor.core.Side;
import dev.redactor.core.evidence.NumberWords;
import dev.redactor.core.evidence.PhraseReading;
import dev.redactor.core.evidence.PhraseRequest;
import dev.redactor.core.evidence.Word;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A stretch of the caller's other words, and how much of it has been cleared. */
final class Phrase {
    static final int SHORTEST = Frames.ofMs(200);

    private static final int PADDING = Frames.ofMs(80);
    /** A held phrase is read again when a word ends, but at least this often and at most twice as often. */
    private static final int PIECE = Frames.ofMs(440);
    /** Noise never clears, so a phrase is not read again until what is still held of it has grown by this share. */
    private static final double LEAST_GROWTH = 0.25;
    /** A piece that ends no later than this after the phrase does for its last reading. */
    private static final int OVERHANG = Frames.ofMs(160);
    /** The end of a piece may be half a word, so it waits for the next reading. */
    private static final int PIECE_MARGIN = Frames.ofMs(200);
    /** After a cue, the phrase recogniser alone is not trusted on less audio than this. */
    private static final int SHORTEST_PIECE = Frames.ofMs(500);
    /** What runs straight into a secret may be its misheard first digit, so this much is cleared only by agreement. */
    private static final int LEAD_IN = Frames.ofMs(440);

    /** Two recognisers can agree on one short word by chance: "seis" is "say" to both. */
    private static final int FEWEST_AGREED = 2;
    /** After a cue, a reading that the streaming recogniser does not bear out must be this much more fluent. */
    private static final double UNCORROBORATED = 1.5;

    private static final double CORROBORATING_SHARE = 0.55;

    /** The soft start of a digit can be taken for the end of the word before it. */
    private static final int SOFT_ONSET = Frames.ofMs(180);

    final int start;
    int end;
    boolean doubtful;
    boolean announces;
    boolean judged;

    private final int audioStart;
    private boolean closed;
    private boolean runsIntoNumber;
    private int heldUntil;
    private int clearedUntil;
    private int askedUntil;
    private @Nullable PhraseRequest request;
    private @Nullable PhraseReading lastReading;
    /** Whether the last reading was plain talk; null before the first. */
    private @Nullable Boolean wasPlain;

    /** The phrase is read with a little of what came before it, but nothing before {@code earliest}. */
    Phrase(int start, int earliest) {
        this.start = start;
        audioStart = Math.max(start - PADDING, Math.min(start, earliest));
        end = clearedUntil = askedUntil = start;
    }

    void extend(int frame, boolean held) {
        end = frame + 1;
        heldUntil = held ? end : heldUntil;
    }

    /** The request for the next piece, if one is due. It takes in all the audio that has arrived. */
    @Nullable
    PhraseRequest nextPiece(HeldAudio held, StreamedWords streamed) {
        if (heldUntil <= clearedUntil || request != null || !held.anySpeech(askedUntil, held.arrived())) {
            return null;
        }
        int arrived = held.arrived();
        int grown = arrived - askedUntil;
        boolean wordEnded = streamed.lastBoundary(clearedUntil, arrived, 0) > askedUntil - PIECE_MARGIN;
        boolean due = grown >= Math.max(wordEnded ? PIECE / 2 : PIECE, LEAST_GROWTH * (arrived - clearedUntil));
        int until = Math.min(arrived, audioStart + PhraseRequest.MAX_FRAMES);
        boolean couldClear = doubtful
                || arrived - start >= SHORTEST_PIECE
                || streamed.between(start, arrived).size() >= FEWEST_AGREED;
        return due && couldClear ? ask(until, true) : null;
    }

    /** The request for the whole phrase, unless it is too short to read or its last piece took in all of it. */
    @Nullable
    PhraseRequest close(boolean byNumber) {
        closed = true;
        runsIntoNumber = byNumber;
        judged = end - start < SHORTEST;
        if (!judged && askedUntil >= end && askedUntil <= end + OVERHANG) {
            return null;
        }
        request = null;
        return judged ? null : ask(end + (byNumber ? 0 : PADDING), byNumber || heldUntil > clearedUntil);
    }

    /** The reading of a last piece that took in the whole phrase, if it came before the phrase was closed. */
    @Nullable
    PhraseReading earlyReading() {
        return awaitsLastReading() && request == null ? lastReading : null;
    }

    boolean wasHeld() {
        return heldUntil > 0;
    }

    void goUnread() {
        request = null;
        judged = true;
    }

    boolean awaits(PhraseRequest answered) {
        return answered.equals(request);
    }

    boolean awaitsLastReading() {
        return closed && !judged;
    }

    boolean clears(int frame) {
        boolean endsInPause = closed && !runsIntoNumber;
        return frame >= start && frame < Math.min(clearedUntil, endsInPause ? end : end - SOFT_ONSET);
    }

    /** Takes the awaited reading, and says whether it cleared the whole phrase. */
    boolean judge(PhraseReading reading, StreamedWords streamed, boolean insideValue, Judge isPlain) {
        request = null;
        lastReading = reading;
        judged = closed;
        int reach = closed ? end : askedUntil;
        List<Word> agreed = streamed.agreeingWith(reading.words(), start, reach);
        // A word's end is too uncertain to pass right up against a digit.
        boolean digitNext = runsIntoNumber
                || reading.words().stream().skip(agreed.size()).limit(1).anyMatch(NumberWords::contains);
        agreed = digitNext && !agreed.isEmpty() ? agreed.subList(0, agreed.size() - 1) : agreed;
        if (agreed.size() >= FEWEST_AGREED) {
            // After an announcement a digit comes next.
            int until = Math.min(reach, agreed.get(agreed.size() - 1).end()) - (announces ? Word.END_ERROR : 0);
            PhraseReading certain = PhraseReading.of(Word.texts(agreed), 0);
            clearIf(isPlain.test(certain, until - start), until);
        }
        if (closed || doubtful || reach - start >= SHORTEST_PIECE) {
            int limit = reach - (!closed ? PIECE_MARGIN : runsIntoNumber ? LEAD_IN : 0);
            int until = limit == end ? end : streamed.lastBoundary(limit - PIECE, limit, limit);
            List<String> heard = streamed.between(start, reach);
            boolean borneOut = reading.shareAmong(heard) >= CORROBORATING_SHARE
                    && (closed || !insideValue || heard.size() >= FEWEST_AGREED);
            PhraseReading weighed = weighed(reading, heard, borneOut, streamed.hasDigits(clearedUntil, reach));
            boolean plain = isPlain.test(weighed, reach - start);
            // Read often enough, disguised digits will once come out as some fluent phrase, but seldom twice running.
            boolean confirmed = doubtful || borneOut || (wasPlain == null ? closed : wasPlain);
            wasPlain = plain;
            clearIf(plain && confirmed, until);
        }
        return closed && clearedUntil >= end;
    }

    /** Whether a reading of so many frames is plain talk. */
    interface Judge {
        boolean test(PhraseReading reading, int frames);
    }

    /** The reading, counted for more or less by what the streaming recogniser made of the same audio. */
    private PhraseReading weighed(
            PhraseReading reading, List<String> streamed, boolean borneOut, boolean streamHeardDigits) {
        boolean onlyDigits = streamed.stream().allMatch(NumberWords::contains);
        if (doubtful ? onlyDigits && streamed.size() > 1 : streamHeardDigits) {
            return PhraseReading.FAILED;
        }
        if (doubtful) {
            // With no cue, names and places are as likely as anything, however the language model scores them.
            return onlyDigits && !streamed.isEmpty() ? reading : PhraseReading.of(reading.words(), 0);
        }
        return borneOut ? reading : PhraseReading.of(reading.words(), reading.fluency() - UNCORROBORATED);
    }

    private void clearIf(boolean plain, int until) {
        clearedUntil = plain ? Math.max(clearedUntil, until) : clearedUntil;
    }

    private PhraseRequest ask(int until, boolean urgent) {
        askedUntil = until;
        request = new PhraseRequest(Side.CALLER, audioStart, until, urgent);
        return request;
    }
}
