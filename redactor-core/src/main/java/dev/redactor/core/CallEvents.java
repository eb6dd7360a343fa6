package dev.redactor.core;

import dev.redactor.core.evidence.PhraseRequest;
import dev.redactor.core.frontier.ReleasedFrame;
import dev.redactor.core.transcript.MaskedLine;
import dev.redactor.core.values.Capture;
import dev.redactor.core.values.Secret;
import dev.redactor.core.values.SecretType;
import org.jspecify.annotations.Nullable;

/** What comes out of a {@link Call}. */
public interface CallEvents {
    /** The next caller frame has its verdict. */
    void released(ReleasedFrame frame);

    /** Answer through {@link Call#read}, with {@link PhraseReading#FAILED} if need be. */
    void wantsRead(PhraseRequest request);

    void captured(Capture capture);

    /** Keys meant for a phone menu, to be sent on as events. */
    void menuKeys(Secret keys);

    /** The secret that was asked for or is being read has changed. With no type and no digits, none is open. */
    default void valueProgress(@Nullable SecretType type, int digits) {}

    /** Only while {@link Call#transcribe} is on. Lines may come a little out of order. */
    default void said(MaskedLine line) {}
}
