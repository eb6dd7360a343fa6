package dev.redactor.nlu.names;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.redactor.core.BadInputException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The meaning of one of a network's labels, such as B-PER. A label of no interest has no kind. */
record Tag(@Nullable Kind kind, boolean begins) {
    /** In the order of the network's outputs. */
    static List<Tag> read(Path config) throws IOException {
        JsonNode labels;
        try {
            labels = new ObjectMapper().readTree(Files.readAllBytes(config)).path("id2label");
        } catch (JsonProcessingException e) {
            throw new BadInputException(config + " is not JSON", e);
        }
        List<Tag> tags = IntStream.range(0, labels.size())
                .mapToObj(id -> of(labels.path(String.valueOf(id)).asText().toUpperCase(Locale.ROOT)))
                .toList();
        if (tags.stream().allMatch(tag -> tag.kind == null)) {
            throw new BadInputException(config + " has no label for people or places in id2label, such as B-PER");
        }
        return tags;
    }

    private static Tag of(String label) {
        Kind kind =
                switch (label.replaceFirst("^[BIESLU]-", "")) {
                    case "PER", "PERSON" -> Kind.PERSON;
                    case "CITY", "LOC", "LOCATION", "GPE" -> Kind.CITY;
                    default -> null;
                };
        return new Tag(kind, label.matches("[BSU]-.*"));
    }
}
