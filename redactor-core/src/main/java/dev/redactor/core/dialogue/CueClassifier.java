package dev.redactor.core.dialogue;

import dev.redactor.core.Side;
import java.util.List;

/** Says what the latest phrase means, given what went before. */
public interface CueClassifier {
    CueOdds classify(Side speaker, List<String> phrase, History history);
}
