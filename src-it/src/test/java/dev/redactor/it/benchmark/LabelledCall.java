package dev.redactor.it.benchmark;

import dev.redactor.core.Frames;
import dev.redactor.it.SpokenCall;
import dev.redactor.media.files.Recording;
import dev.redactor.server.demo.DemoCall;
import dev.redactor.server.evaluate.Truth;
import dev.redactor.server.replay.Recordings;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** A recording in memory, which any number of calls can share. */
record LabelledCall(Path file, List<Recording.Frame> frames, Truth truth) {
    /** The first of the folder's recordings, by name. */
    static List<LabelledCall> in(Path folder, int most) throws IOException {
        List<LabelledCall> calls = new ArrayList<>();
        for (Map.Entry<String, Path> named : Recordings.in(List.of(folder)).entrySet()) {
            if (calls.size() < most) {
                calls.add(of(named.getValue(), Truth.beside(named.getValue(), named.getKey())));
            }
        }
        return calls;
    }

    /** Writes it into the folder, since {@code replay} takes files. */
    static LabelledCall demo(Path folder) throws IOException {
        Path file = folder.resolve("demo.wav");
        try (InputStream wav = DemoCall.class.getResourceAsStream("/demo/call.wav")) {
            Files.copy(wav, file);
        }
        return of(file, DemoCall.script());
    }

    static double seconds(List<LabelledCall> calls) {
        return calls.stream().mapToLong(call -> call.frames.size()).sum() * Frames.MS / 1000.0;
    }

    boolean isKeyed(Truth.Said word) {
        return word.isSecret()
                && "keypad".equals(truth.secrets().get(word.secret()).via());
    }

    private static LabelledCall of(Path file, Truth truth) throws IOException {
        return new LabelledCall(file.toAbsolutePath(), SpokenCall.framesOf(Recording.open(file)), truth);
    }
}
