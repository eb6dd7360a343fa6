package dev.redactor.core.evidence;

import dev.redactor.core.Side;
import java.util.List;

/** What the streaming recogniser reports. Each side's frames are examined or missed once each, in order. */
public interface EvidenceSink {
    default void examined(Side side, int frame, boolean speech) {}

    /** The recogniser failed or fell behind, and says nothing about this frame. */
    default void missed(Side side, int frame) {}

    /** How likely a caller frame is part of a spoken number; revised as more audio arrives. */
    default void numberProbability(int frame, float probability) {}

    /** The best words so far of the utterance in progress. */
    default void partial(Side side, List<Word> words) {}

    default void utterance(Side side, Utterance utterance) {}
}
