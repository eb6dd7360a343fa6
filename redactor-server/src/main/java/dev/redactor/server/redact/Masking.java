package dev.redactor.server.redact;

import dev.redactor.core.MaskingPolicy;
import dev.redactor.core.evidence.Word;
import dev.redactor.core.stored.Language;
import dev.redactor.core.stored.Passage;
import dev.redactor.core.stored.SecretFinder;
import dev.redactor.nlu.numbers.NumberGrammar;
import dev.redactor.server.pipeline.Models;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.stream.Collectors;

/** What is masked, in recordings and in text alike. */
public record Masking(Models models, MaskingPolicy policy, Names names) {
    public interface Writer {
        void write(Passage masked) throws IOException;
    }

    /** The writer's failures come out of the finder as {@link UncheckedIOException}. */
    public SecretFinder finder(Writer writer) {
        Language language = new Language(
                models.cues(),
                models.numbers(),
                Masking::digits,
                models.streaming().language()::fluency);
        return new SecretFinder(language, policy, passage -> {
            names.mask(passage);
            try {
                writer.write(passage);
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        });
    }

    private static String digits(List<Word> words) {
        return NumberGrammar.terms(words).stream()
                .map(NumberGrammar.Term::digits)
                .collect(Collectors.joining());
    }
}
