package dev.redactor.core.stored;

import dev.redactor.core.dialogue.CueClassifier;
import dev.redactor.core.evidence.Hypothesis;
import dev.redactor.core.evidence.Utterance;
import dev.redactor.core.evidence.Word;
import dev.redactor.core.values.Expected;
import dev.redactor.core.values.NumberReader;
import dev.redactor.core.values.SecretType;
import dev.redactor.core.values.SpokenValue;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;

/**
 * The text models that live calls use.
 *
 * @param digits the number grammar: the digits that some words stand for
 * @param fluency the language model's mean natural-log probability per word
 */
public record Language(
        CueClassifier cues,
        NumberReader numbers,
        Function<List<Word>, String> digits,
        ToDoubleFunction<List<String>> fluency) {
    /** How these digits fit this type. */
    SpokenValue.Form form(SecretType type, String written) {
        List<Word> words = written.isEmpty() ? List.of() : Stretch.spelled(new Word(written, 0, 1, 1));
        Utterance said = new Utterance(0, 1, List.of(new Hypothesis(words, 0)));
        List<SpokenValue> values =
                numbers.read(new Expected(type, Map.of(), List.of(), false, 0), List.of(said), List.of(), true);
        return values.size() == 1 && values.get(0).type().equals(type)
                ? values.get(0).form()
                : SpokenValue.Form.INVALID;
    }
}
