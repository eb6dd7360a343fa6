package dev.redactor.server.redact;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class InputsTest {
    @TempDir
    Path folder;

    @Test
    void aFolderGivesItsRecordingsAtAnyDepthButNoEarlierResults() throws IOException {
        Files.createDirectory(folder.resolve("2026.01"));
        for (String name : List.of("a b.WAV", "2026.01/a b.flac", "a b.redacted.wav", "notes.txt", "a.json")) {
            Files.createFile(folder.resolve(name));
        }
        assertThat(Input.in(List.of(folder), false)).extracting(Input::name).containsExactly("2026.01/a b", "a b");
        assertThat(Input.in(List.of(folder), true)).extracting(Input::name).contains("notes.txt");
    }

    @Test
    void noResultMayReplaceAnInput() throws IOException {
        List<Input> inputs = Input.in(
                List.of(Files.createFile(folder.resolve("a.wav")), Files.createFile(folder.resolve("a.redacted.wav"))),
                false);
        assertThatThrownBy(() -> Input.protect(inputs, folder)).hasMessageContaining("a.redacted.wav is an input");
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 1})
    void shardsCountedFromZeroOrOneShareOutEveryFileOnce(int first) {
        List<Input> inputs = IntStream.range(0, 300)
                .mapToObj(i -> new Input("call-" + i, folder))
                .toList();
        List<List<Input>> shares = IntStream.range(first, first + 3)
                .mapToObj(
                        i -> inputs.stream().filter(Shard.parse(i + "/3")::has).toList())
                .toList();
        assertThat(shares).allSatisfy(share -> assertThat(share).hasSizeBetween(75, 125));
        assertThat(shares.stream().flatMap(List::stream)).containsExactlyInAnyOrderElementsOf(inputs);
    }

    @ParameterizedTest
    @ValueSource(strings = {"4/3", "1/0", "2", "-1/3"})
    void aShardThatMakesNoSenseIsRefused(String shard) {
        assertThatThrownBy(() -> Shard.parse(shard)).hasMessageContaining("--shard must be I/N");
    }
}
