package dev.redactor.train.language;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.Size;

class KneserNeyTest {
    private static final List<String> VOCABULARY = List.of("a", "b", "c", "</s>");

    @Property(seed = "1", tries = 50)
    void probabilitiesAfterAnyContextSumToOne(
            @ForAll @Size(min = 1, max = 30) List<@Size(max = 6) List<@IntRange(max = 2) Integer>> picks,
            @ForAll @IntRange(min = 1, max = 6) int order) {
        List<List<String>> sentences = new ArrayList<>(List.of(List.of("a", "b", "c")));
        picks.forEach(
                sentence -> sentences.add(sentence.stream().map(VOCABULARY::get).toList()));
        Map<String, String[]> grams = new KneserNey(sentences, order, 2)
                .arpa().stream()
                        .map(line -> line.split("\t", -1))
                        .filter(fields -> fields.length > 1)
                        .collect(Collectors.toMap(fields -> fields[1], fields -> fields));

        for (String context : List.of("<s>", "<s> a", "a b", "c c a")) {
            double total = VOCABULARY.stream()
                    .mapToDouble(word -> Math.pow(10, log10(grams, context + " " + word)))
                    .sum();
            assertThat(total).isCloseTo(1, within(0.03));
        }
    }

    private static double log10(Map<String, String[]> grams, String gram) {
        if (grams.containsKey(gram)) {
            return Double.parseDouble(grams.get(gram)[0]);
        }
        String[] context = grams.getOrDefault(gram.substring(0, gram.lastIndexOf(' ')), new String[0]);
        return (context.length > 2 ? Double.parseDouble(context[2]) : 0)
                + log10(grams, gram.substring(gram.indexOf(' ') + 1));
    }
}
