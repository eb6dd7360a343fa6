package dev.redactor.media.files;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.redactor.core.Frames;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import javax.sound.sampled.AudioFileFormat;
import javax.sound.sampled.AudioFormat;
import javax.sound.sampled.AudioInputStream;
import javax.sound.sampled.AudioSystem;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RecordingTest {
    @TempDir
    Path folder;

    @Test
    void theFirstChannelIsTheCallerAndTheLastFrameIsFilledWithSilence() throws IOException {
        Path file = folder.resolve("call.wav");
        AudioSystem.write(
                new AudioInputStream(
                        new ByteArrayInputStream(new byte[] {1, 0, 2, 0}),
                        new AudioFormat(8000, 16, 2, true, false),
                        1),
                AudioFileFormat.Type.WAVE,
                file.toFile());
        try (Recording recording = Recording.open(file)) {
            Recording.Frame frame = recording.next();
            assertThat(frame.caller()).hasSize(Frames.SAMPLES).startsWith(1, 0);
            assertThat(frame.agent()).startsWith(2, 0);
            assertThat(recording.next()).isNull();
        }
    }

    @Test
    void aMonoFileOrOneThatIsNotAudioIsRefusedByName() throws IOException {
        Path mono = folder.resolve("mono.wav");
        Recording.writeMono(List.of(new short[Frames.SAMPLES]), mono);
        Path text = Files.writeString(folder.resolve("text.wav"), "not audio");
        assertThatThrownBy(() -> Recording.open(mono)).hasMessageContaining("mono.wav: two channels are needed");
        assertThatThrownBy(() -> Recording.open(text)).hasMessageContaining("text.wav: not a PCM");
    }
}
