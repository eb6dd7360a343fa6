package dev.redactor.core.values;

import dev.redactor.core.dialogue.Meaning;
import java.util.List;

/**
 * Other words among a number's digits, from frame {@code start} up to {@code end}.
 *
 * @param meaning the secret that they announce, or a request to hear digits again
 * @param cleared whether both recognisers found the stretch free of digits
 */
public record Remark(int start, int end, List<String> words, Meaning meaning, boolean cleared) {
    @Override
    public String toString() {
        return "Remark[" + start + ".." + end + "]";
    }
}
