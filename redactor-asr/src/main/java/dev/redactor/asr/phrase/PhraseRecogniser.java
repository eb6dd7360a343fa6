package dev.redactor.asr.phrase;

import dev.redactor.core.evidence.PhraseReading;
import java.util.List;

/** Reads finished stretches of speech. Any number of threads may use it at once. */
public interface PhraseRecogniser {
    /** One reading for each phrase. One that cannot score candidates gives no scores. */
    List<PhraseReading> read(List<PhraseAudio> phrases);
}
