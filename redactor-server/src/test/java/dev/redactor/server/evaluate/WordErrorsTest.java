package dev.redactor.server.evaluate;

import static org.assertj.core.api.Assertions.assertThat;

import dev.redactor.core.evidence.Text;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class WordErrorsTest {
    @ParameterizedTest
    @CsvSource({"a b c, a b c, 0", "a b c, a x c, 1", "a b c, a c, 1", "a b c, x a b c y, 2", "a b c, '', 3"})
    void countsSubstitutionsDeletionsAndInsertions(String said, String recognised, int errors) {
        assertThat(WordErrors.between(Text.words(said), Text.words(recognised))).isEqualTo(new WordErrors(errors, 3));
    }
}
