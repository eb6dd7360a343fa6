package dev.redactor.core.evidence;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import java.math.BigDecimal;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;

class ModelTextTest {
    @Property(seed = "1")
    void readsEveryDecimalAsTheJdkDoes(@ForAll int digits, @ForAll @IntRange(max = 12) int places) {
        String text = BigDecimal.valueOf(digits, places).toString();

        assertThat(ModelText.decimal("a\t" + text + "\t1", 2, 2 + text.length()))
                .isEqualTo(Float.parseFloat(text));
    }

    @Example
    void refusesWhatIsNoNumber() {
        for (String text : new String[] {"-", ".", "1.2.3", "1,5"}) {
            assertThatIllegalArgumentException().isThrownBy(() -> ModelText.decimal(text, 0, text.length()));
        }
    }
}
