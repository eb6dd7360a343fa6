package dev.redactor.nlu.names;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.redactor.core.BadInputException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.Size;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class NameTaggerTest {
    private static final Path SHIPPED = Path.of(System.getProperty("redactor.home"), "models", "names");
    private static final NameTagger TAGGER = shipped();
    private static final String CALL = "hello my name is maria gonzalez and i am calling from san antonio about a bill";

    @TempDir
    Path folder;

    @Test
    void findsNamesAndCitiesInUncasedTalk() {
        assertThat(named(TAGGER, CALL)).containsExactly("PERSON maria gonzalez", "CITY san antonio");
    }

    @Test
    void readsCapitalsAccentsAndPunctuation() {
        assertThat(named(TAGGER, "Hi, I'm \"José O'Brien\" -- we MOVED TO MONTRÉAL. It’s Linda’s card."))
                .containsExactly("PERSON \"José O'Brien\"", "CITY MONTRÉAL.", "PERSON Linda’s");
    }

    @Test
    void tellsANameFromTheSameOrdinaryWord() {
        assertThat(named(TAGGER, "my name is mark")).containsExactly("PERSON mark");
        assertThat(named(TAGGER, "will you mark the bill as paid")).isEmpty();
    }

    @Test
    void leavesStatesAndNumbersAlone() {
        assertThat(named(TAGGER, "we live in dayton ohio four five four oh two"))
                .containsExactly("CITY dayton");
    }

    @Test
    void findsEveryMentionWhereverTheWindowsFall() {
        List<String> named = named(TAGGER, String.join(" ", Collections.nCopies(100, CALL + " okay")));

        assertThat(named).hasSize(200).containsOnly("PERSON maria gonzalez", "CITY san antonio");
    }

    @Test
    void keepsItsPlaceAfterEmptyAndEndlessWords() {
        List<String> words = List.of("", "x".repeat(100_000), "-".repeat(1000), "my", "name", "is", "\uFEFFPriya\r");

        assertThat(TAGGER.find(words)).containsExactly(new Mention(Kind.PERSON, 6, 7));
    }

    @Property(seed = "8", tries = 40)
    void mentionsAreInOrderAndInsideTheText(@ForAll @Size(max = 20) List<String> words) {
        int end = 0;
        for (Mention mention : TAGGER.find(words)) {
            assertThat(mention.first()).isBetween(end, mention.end() - 1);
            end = mention.end();
        }
        assertThat(end).isLessThanOrEqualTo(words.size());
    }

    @Test
    void givesEveryThreadTheSameAnswer() {
        assertThat(IntStream.range(0, 64).parallel().mapToObj(i -> named(TAGGER, CALL)))
                .containsOnly(named(TAGGER, CALL));
    }

    @Test
    void opensAHubLayoutWithItsOwnLabelsSavedOnWindows() throws IOException {
        Path onnx = Files.createDirectory(folder.resolve("onnx"));
        Files.copy(SHIPPED.resolve("model.onnx"), onnx.resolve("model.onnx"));
        String config = Files.readString(SHIPPED.resolve("config.json"));
        String vocabulary = Files.readString(SHIPPED.resolve("vocab.txt"));
        Files.writeString(
                folder.resolve("config.json"),
                "\uFEFF" + config.replace("-CITY", "-LOC").replace("-PER", "-ORG"));
        Files.writeString(folder.resolve("vocab.txt"), "\uFEFF" + vocabulary.replace("\n", "\r\n"));

        try (NameTagger tagger = NameTagger.load(folder)) {
            assertThat(named(tagger, CALL)).containsExactly("CITY san antonio");
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"model.onnx", "config.json", "vocab.txt"})
    void namesAMissingFile(String name) throws IOException {
        copyShipped();
        Files.delete(folder.resolve(name));

        assertThatThrownBy(() -> NameTagger.load(folder))
                .isInstanceOf(BadInputException.class)
                .hasMessageContaining(name + " is missing");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            textBlock =
                    """
            model.onnx  | not a model                    | is damaged
            vocab.txt   | hello                          | not a BERT vocabulary
            config.json | {                              | is not JSON
            config.json | {"id2label": {"0": "LABEL_0"}} | no label for people or places
            config.json | {"id2label": {"0": "B-PER"}}   | is not a tagger for the config.json
            """)
    void saysWhatIsWrongWithAFile(String name, String content, String message) throws IOException {
        copyShipped();
        Files.writeString(folder.resolve(name), content);

        assertThatThrownBy(() -> NameTagger.load(folder))
                .isInstanceOf(BadInputException.class)
                .hasMessageContainingAll(name, message);
    }

    private void copyShipped() throws IOException {
        for (String name : List.of("model.onnx", "config.json", "vocab.txt")) {
            Files.copy(SHIPPED.resolve(name), folder.resolve(name));
        }
    }

    private static List<String> named(NameTagger tagger, String text) {
        List<String> words = List.of(text.split(" "));
        return tagger.find(words).stream()
                .map(found -> found.kind() + " " + String.join(" ", words.subList(found.first(), found.end())))
                .toList();
    }

    private static NameTagger shipped() {
        try {
            return NameTagger.load(SHIPPED);
        } catch (IOException e) {
            throw new AssertionError(e);
        }
    }
}
