package dev.redactor.core.values;

import dev.redactor.core.evidence.PhraseReading;
import dev.redactor.core.evidence.Utterance;
import dev.redactor.core.evidence.Word;
import java.util.List;

/** Turns words into digits and values. */
public interface NumberReader {
    /**
     * The values in a run of utterances, in spoken order.
     *
     * @param ended whether the caller has stopped, so that an unfinished reading is less likely than a finished one
     */
    List<SpokenValue> read(Expected expected, List<Utterance> utterances, List<Remark> remarks, boolean ended);

    /** For each digit in the words, the frame at which the word that gave it ends. */
    int[] digitEnds(List<Word> words);

    /** Whether a caller who was asked for a secret would plausibly say this, in so many frames, and no part of it. */
    boolean isPlainTalk(PhraseReading reading, int frames, boolean insideValue);

    int cvvDigits(Secret cardNumber);

    /** Whether a caller who says this after some digits may be about to change them. */
    boolean mayTakeBack(List<String> words);
}
