package dev.redactor.asr;

import static org.assertj.core.api.Assertions.assertThatNoException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class FolderFormatTest {
    @TempDir
    Path folder;

    @Test
    void aFolderOpensWithNoFormatOrWithTodays() throws IOException {
        assertThatNoException().isThrownBy(() -> FolderFormat.check(folder));
        FolderFormat.stamp(folder);
        assertThatNoException().isThrownBy(() -> FolderFormat.check(folder));
    }

    @Test
    void aNewerFormatIsRefusedBeforeAnyModelIsRead() throws IOException {
        Files.writeString(folder.resolve("format.txt"), "2\r\n");

        assertThatThrownBy(() -> StreamingModels.load(folder))
                .hasMessageContainingAll("of format 2", "reads up to format 1", "upgrade");
    }
}
