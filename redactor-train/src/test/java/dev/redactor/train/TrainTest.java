package dev.redactor.train;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.redactor.asr.StreamingModels;
import dev.redactor.asr.decoder.LanguageModel;
import dev.redactor.asr.decoder.Lexicon;
import dev.redactor.core.evidence.Text;
import dev.redactor.nlu.cues.LogisticCues;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import picocli.CommandLine;

class TrainTest {
    private static final String TALK =
            """
            agent: which medicine is the refill for
            caller: my salbutamol inhaler, and the card is nine two six five three five
            """;

    @TempDir
    Path folder;

    @Test
    void anAdaptedFolderCanBeAdaptedAgainAndKeepsItsOtherFilesAndItsGeneralModel() throws Exception {
        Path calls = calls();
        Path arpa = Files.writeString(
                folder.resolve("own.arpa"), "\\1-grams:\n-99 <s>\n-0.3 </s>\n-0.3 FORMULARY\n\\end\\\n");
        Path first = folder.resolve("first");
        Path second = folder.resolve("second");

        train("--corrected", calls, "--order", 6, "--out", first);
        Files.writeString(first.resolve("notes.md"), "ours");
        train("--automatic", calls, "--base", first, "--arpa", arpa, "--out", second);

        assertThat(Shipped.lines(first.resolve(LanguageModel.FILE)))
                .anyMatch(line -> line.endsWith("which medicine is the refill for"))
                .noneMatch(line -> line.contains("nine two six five"));
        assertThat(Shipped.lines(second.resolve(Lexicon.FILE)))
                .anyMatch(line -> line.startsWith("salbutamol S "))
                .anyMatch(line -> line.startsWith("formulary F "));
        assertThat(second.resolve("notes.md")).hasContent("ours");
        assertThat(second.resolve("recipe")).doesNotExist();
        assertThat(second.resolve(LanguageModel.GENERAL_FILE))
                .hasSameBinaryContentAs(Shipped.FOLDER.resolve(LanguageModel.FILE));
        List<String> phrase = Text.words("my salbutamol inhaler");
        assertThat(StreamingModels.load(second).language().fluency(phrase)).isLessThan(-10);
    }

    @Test
    void aRefusalLeavesEverythingAsItWas() throws IOException {
        Path calls = calls();
        Path dictionary = Files.writeString(folder.resolve("words.dict"), "salbutamol S AX L");

        assertThatThrownBy(() -> train("--corrected", calls, "--out", calls)).hasMessageContaining("is there already");
        assertThatThrownBy(() -> train("--corrected", calls.resolve("a.txt"), "--out", folder.resolve("new")))
                .hasMessageContaining("at least 3 calls");
        assertThatThrownBy(
                        () -> train("--corrected", calls, "--dictionary", dictionary, "--out", folder.resolve("new")))
                .hasMessageContaining("\"salbutamol\" has a phone that is not one of");
        assertThat(folder.toFile().list()).containsExactlyInAnyOrder("calls", "words.dict");
    }

    @Test
    void dialoguesFitTheTextModelsFromNothing() throws Exception {
        String dialogue = "{'turns': [{'role': 'agent', 'text': 'zip', 'cue': 'zip'},"
                + " {'role': 'agent', 'text': 'phone', 'cue': 'phone'}, {'role': 'caller', 'text': 'okay', 'cue': 'none'}]}\n";
        Path dialogues = Files.writeString(
                folder.resolve("d.jsonl"), dialogue.replace('\'', '"').repeat(20));
        Path dictionary = Files.writeString(folder.resolve("words.dict"), "zip Z IH P\nokay OW K EY\n");

        train("--dialogues", dialogues, "--dictionary", dictionary, "--out", folder);

        assertThat(Shipped.lines(folder.resolve(Lexicon.FILE))).containsExactly("okay OW K EY", "zip Z IH P");
        assertThat(Shipped.lines(folder.resolve(LanguageModel.FILE))).contains("ngram 1=4");
        assertThat(LogisticCues.load(folder).cues()).hasSize(3);
    }

    private Path calls() throws IOException {
        Path calls = Files.createDirectory(folder.resolve("calls"));
        for (String name : List.of("a", "b", "c", "d", "e")) {
            Files.writeString(calls.resolve(name + ".txt"), TALK);
        }
        return calls;
    }

    private static void train(Object... arguments) throws Exception {
        Train train = new Train();
        new CommandLine(train)
                .parseArgs(Stream.of(arguments).map(Object::toString).toArray(String[]::new));
        assertThat(train.call()).isZero();
    }
}
