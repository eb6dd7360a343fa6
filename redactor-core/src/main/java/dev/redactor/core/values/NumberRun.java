package dev.redactor.core.values;

import dev.redactor.core.Frames;
import dev.redactor.core.dialogue.Cue;
import dev.redactor.core.dialogue.Meaning;
import dev.redactor.core.evidence.Hypothesis;
import dev.redactor.core.evidence.NumberWords;
import dev.redactor.core.evidence.Utterance;
import dev.redactor.core.evidence.Word;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A number that is being spoken or keyed: its words so far, what they read as, and when it ends. */
public final class NumberRun {
    /** Fewer words from the caller are an "um" or a "hang on". */
    public static final int OTHER_WORDS_THAT_END = 3;

    /** Leaves time for "no, sorry". */
    private static final int COMPLETE_WAIT = Frames.ofMs(600);

    private static final int OPEN_LENGTH_WAIT = Frames.ofMs(3000);
    private static final int UNFINISHED_WAIT = Frames.ofMs(15_000);
    /** A number with no cue that is a digit or two long, or fits no type, is over sooner. */
    private static final int STRAY_WAIT = Frames.ofMs(1500);

    private static final int STRAY_DIGITS = 2;
    /** With this many, a card may be whole but for a digit or two that went unheard. */
    private static final int NEARLY_A_CARD = 13;

    /** No value has this many parts; the limit bounds the work of reading a run. */
    private static final int MAX_PARTS = 96;
    /** Slower than anyone reads a digit, so a run is caught even when the decoder hears no digits in it. */
    private static final int SLOWEST_DIGIT = Frames.ofMs(750);

    private final NumberReader reader;
    private final int start;
    private final List<Utterance> utterances = new ArrayList<>();
    private final List<Remark> remarks = new ArrayList<>();
    private final StringBuilder keys = new StringBuilder();
    private Expected expected;
    private int harmlessDigits;
    private int harmlessUntil = Integer.MAX_VALUE;
    private int lastNumber;
    private int lastSound;
    /** The end of the last digit, or of a later word that may take it back. */
    private int lastWord;

    private int lastDigit;
    /** The end of the last utterance, and the first frame of a number after it. */
    private int heardUntil;

    private int resumedAt;
    private int numberFrames;
    private int digits;
    private int digitsInProgress;
    private int otherWords;
    private boolean terminated;
    private @Nullable List<SpokenValue> soFar;
    /** What was sent when a silence seemed to end it. */
    private @Nullable Secret sent;

    /** With {@code harmlessDigits} above 0, the run may be heard until it grows past that many. */
    public NumberRun(NumberReader reader, int start, Expected expected, int harmlessDigits) {
        this.reader = reader;
        this.start = start;
        this.expected = expected;
        this.harmlessDigits = harmlessDigits;
        lastNumber = lastSound = lastWord = lastDigit = start;
    }

    public int start() {
        return start;
    }

    public int lastNumber() {
        return lastNumber;
    }

    public Expected expected() {
        return expected;
    }

    public boolean isHarmless() {
        return harmlessDigits > 0;
    }

    public void expect(Expected now) {
        expected = now;
        harmlessDigits = 0;
        soFar = null;
    }

    public void numberAt(int frame) {
        resumedAt = isHeardOut() ? frame : resumedAt;
        lastNumber = Math.max(lastNumber, frame);
        lastSound = Math.max(lastSound, frame);
        otherWords = 0;
        if (frame > harmlessUntil || ++numberFrames > harmlessDigits * SLOWEST_DIGIT) {
            harmlessDigits = 0;
        }
    }

    /** Watches the utterance in progress, so that a harmless run turns secret at the digit that is one too many. */
    public void saying(List<Word> words) {
        int[] ends = reader.digitEnds(words);
        digitsInProgress = ends.length;
        if (isHarmless()) {
            int room = harmlessDigits - digits;
            if (ends.length > room) {
                harmlessDigits = 0;
            } else if (ends.length == room && room > 0) {
                harmlessUntil = ends[room - 1] + Frames.ofMs(120);
            }
        }
    }

    public void add(Utterance utterance) {
        saying(utterance.best());
        digits += digitsInProgress;
        digitsInProgress = 0;
        utterances.add(utterance);
        heardUntil = utterance.end();
        for (Word word : utterance.best()) {
            boolean digit = NumberWords.contains(word.text());
            lastDigit = digit ? word.end() : lastDigit;
            lastWord = digit || reader.mayTakeBack(List.of(word.text())) ? Math.max(lastWord, word.end()) : lastWord;
        }
        soFar = null;
    }

    public void add(Remark remark) {
        if (remark.meaning().cue() != Cue.AGAIN && remark.end() > lastNumber) {
            otherWords += remark.words().size();
        }
        if (!remark.words().isEmpty()) {
            lastSound = Math.max(lastSound, remark.end());
        }
        if (reader.mayTakeBack(remark.words())) {
            lastWord = Math.max(lastWord, remark.end());
        }
        remarks.add(remark);
        soFar = null;
    }

    public void key(char key, int frame) {
        harmlessDigits = 0;
        numberAt(frame);
        keys.append(key);
        terminated = key == '#';
        if (Character.isDigit(key)) {
            Word word = new Word(NumberWords.DIGITS.get(key - '0'), frame, frame + 1, 1);
            add(new Utterance(frame, frame + 1, List.of(new Hypothesis(List.of(word), 0))));
        } else if (key == '*') {
            startOver(frame);
        }
    }

    public void startOver(int frame) {
        add(new Remark(frame, frame + 1, List.of("start", "over"), Meaning.NONE, false));
    }

    public Secret keys() {
        return new Secret(keys.toString());
    }

    /** Whether digits of a secret are still owed, so that what follows belongs to it whatever the agent says. */
    public boolean isUnfinished() {
        return !isHarmless() && !isStray() && form() == SpokenValue.Form.UNFINISHED;
    }

    public boolean isComplete() {
        return form() == SpokenValue.Form.COMPLETE;
    }

    /** Whether only a silence suggests that the value is whole. */
    public boolean mayGoOn() {
        return !isHarmless()
                && keys.length() == 0
                && otherWords < OTHER_WORDS_THAT_END
                && utterances.size() + remarks.size() < MAX_PARTS
                && soFar().size() == 1
                && form() == SpokenValue.Form.OPEN_LENGTH;
    }

    /** More digits come after the value was sent. */
    public void resume() {
        sent = soFar().get(0).digits();
    }

    /** If so, its later digits may as well be a repeat or another number. */
    public boolean wasResumed() {
        return sent != null;
    }

    public boolean hasEnded(int now) {
        int quiet = now - lastSound;
        boolean talkedOn = otherWords >= OTHER_WORDS_THAT_END && quiet >= COMPLETE_WAIT && !awaitsCorrection();
        if (terminated || utterances.size() + remarks.size() >= MAX_PARTS) {
            return true;
        }
        if (isHarmless()) {
            return otherWords >= OTHER_WORDS_THAT_END || quiet >= OPEN_LENGTH_WAIT;
        }
        if (isStray()) {
            return otherWords >= OTHER_WORDS_THAT_END || quiet >= STRAY_WAIT;
        }
        // Noise and other talk do not hold back a whole value, once they have been heard out.
        return now - (isHeardOut() ? lastWord : Math.max(lastWord, lastNumber)) >= COMPLETE_WAIT
                && switch (form()) {
                    case COMPLETE -> !awaitsCorrection() || quiet >= OPEN_LENGTH_WAIT;
                    case OPEN_LENGTH, INVALID -> talkedOn || quiet >= OPEN_LENGTH_WAIT;
                    case UNFINISHED -> now - lastNumber >= UNFINISHED_WAIT || (talkedOn && expected.asked() == null);
                };
    }

    public @Nullable SecretType typeSoFar() {
        return soFar().isEmpty()
                ? expected.asked()
                : soFar().get(soFar().size() - 1).type();
    }

    /** Of the value being read, after corrections. */
    public int digitsSoFar() {
        return digitsInProgress
                + (soFar().isEmpty()
                        ? 0
                        : soFar().get(soFar().size() - 1).digits().length());
    }

    /** The final reading. Nothing comes of a harmless run, and what was sent is not sent again. */
    public List<SpokenValue> values() {
        return isHarmless()
                ? List.of()
                : reader.read(expected, utterances, remarks, true).stream()
                        .filter(value ->
                                sent == null || !value.digits().reveal().equals(sent.reveal()))
                        .toList();
    }

    /** Moves what began at or after {@code frame} into a run of its own; null if there is no such digit. */
    public @Nullable NumberRun splitAt(int frame, Expected next) {
        if (lastNumber < frame) {
            return null;
        }
        NumberRun later = new NumberRun(reader, frame, next, 0);
        later.numberAt(lastNumber);
        utterances.stream().filter(each -> each.start() >= frame).forEach(later::add);
        utterances.removeIf(each -> each.start() >= frame);
        remarks.removeIf(each -> each.start() >= frame);
        soFar = null;
        return later;
    }

    /** Whether it was complete by this frame, with no digit under way and no correction begun. */
    public boolean wasSettledBy(int frame) {
        return isComplete()
                && lastDigit <= frame
                && (isHeardOut() || resumedAt >= frame)
                && lastWord == lastDigit
                && !awaitsCorrection();
    }

    boolean holds(Utterance utterance) {
        return utterances.contains(utterance);
    }

    void revise(Utterance heard, Utterance revised) {
        if (holds(heard)) {
            utterances.set(utterances.indexOf(heard), revised);
            digits += reader.digitEnds(revised.best()).length - reader.digitEnds(heard.best()).length;
            soFar = null;
        }
    }

    /** Whether it is a card, and these words would still leave it well short of its end. */
    boolean isEarlyInCard(List<Word> next) {
        return SecretType.CARD_NUMBER.equals(typeSoFar()) && digits + reader.digitEnds(next).length < NEARLY_A_CARD;
    }

    /** Whether its best readings and this one make a valid card and nothing else, with no digit repaired or taken back. */
    boolean isOneCardAsHeard(Utterance next) {
        List<Utterance> heard = Stream.concat(utterances.stream(), Stream.of(next))
                .map(SecondLook::asHeard)
                .toList();
        List<SpokenValue> values = reader.read(expected, heard, remarks, false);
        return values.size() == 1
                && values.get(0).type().equals(SecretType.CARD_NUMBER)
                && values.get(0).form() == SpokenValue.Form.COMPLETE
                && values.get(0).digits().length() == digits + reader.digitEnds(next.best()).length;
    }

    private boolean isHeardOut() {
        return lastNumber < heardUntil;
    }

    private boolean awaitsCorrection() {
        // A remark that holds the corrected digits may seem to end after them.
        int corrected = Math.max(lastNumber, lastDigit + Word.END_ERROR);
        return remarks.stream().anyMatch(remark -> remark.meaning().cue() == Cue.AGAIN && remark.end() > corrected);
    }

    public boolean isStray() {
        return expected.asked() == null && (digits <= STRAY_DIGITS || soFar().isEmpty());
    }

    private SpokenValue.Form form() {
        return soFar().isEmpty()
                ? SpokenValue.Form.UNFINISHED
                : soFar().get(soFar().size() - 1).form();
    }

    private List<SpokenValue> soFar() {
        if (soFar == null) {
            soFar = reader.read(expected, utterances, remarks, false);
        }
        return soFar;
    }
}
