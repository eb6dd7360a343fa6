package dev.redactor.server.evaluate;

import ai.onnxruntime.OrtException;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.redactor.asr.BatchRecogniser;
import dev.redactor.asr.SideRecogniser;
import dev.redactor.asr.StreamingModels;
import dev.redactor.asr.confidence.WordFeatures;
import dev.redactor.asr.look.DigitReader;
import dev.redactor.asr.look.PhoneNetwork;
import dev.redactor.asr.phrase.PhraseAudio;
import dev.redactor.core.Side;
import dev.redactor.core.evidence.EvidenceSink;
import dev.redactor.core.evidence.Utterance;
import dev.redactor.core.evidence.Word;
import dev.redactor.core.values.SecondLook;
import dev.redactor.media.files.Recording;
import dev.redactor.server.replay.Recordings;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.List;
import java.util.Map;
import java.util.Queue;

/**
 * Prints the confidence network's training data, for models/recipe: a line for each utterance with a number in it,
 * holding each word's features and whether the word was right. Its arguments are a model folder and a folder of calls.
 */
public final class ConfidenceExamples {
    private final ObjectMapper json = new ObjectMapper();
    private final StreamingModels streaming;
    private final DigitReader digits;
    private List<WordFeatures> rated = List.of();

    private ConfidenceExamples(Path models) throws IOException {
        streaming = StreamingModels.load(models);
        PhoneNetwork network = new PhoneNetwork(
                models.resolve(PhoneNetwork.FILE), streaming.acoustic().phones());
        digits = new DigitReader(network, streaming.lexicon(), words -> {
            rated = words;
            return new float[words.size()];
        });
    }

    public static void main(String[] args) throws IOException, OrtException {
        ConfidenceExamples examples = new ConfidenceExamples(Path.of(args[0]));
        try (BatchRecogniser network = new BatchRecogniser(examples.streaming)) {
            for (Map.Entry<String, Path> call :
                    Recordings.in(List.of(Path.of(args[1]))).entrySet()) {
                examples.print(call.getKey(), call.getValue(), network);
            }
        }
    }

    private void print(String name, Path file, BatchRecogniser network) throws IOException, OrtException {
        Truth truth = Truth.beside(file, name);
        Queue<Utterance> finished = new ArrayDeque<>();
        SideRecogniser caller = new SideRecogniser(streaming, Side.CALLER, new EvidenceSink() {
            @Override
            public void utterance(Side side, Utterance utterance) {
                finished.add(utterance);
            }
        });
        try (Recording recording = Recording.open(file)) {
            for (Recording.Frame frame = recording.next(); frame != null; frame = recording.next()) {
                caller.push(frame.caller());
                network.step(List.of(caller));
                SecondLook look = finished.isEmpty() ? null : SecondLook.at(finished.remove());
                if (look != null) {
                    print(name, caller.audioOf(look.request()), look.request().start(), truth);
                }
            }
        }
    }

    private void print(String name, PhraseAudio audio, int start, Truth truth) throws IOException {
        if (!digits.read(audio.samples(), audio.candidates()).get(0).words().isEmpty()) {
            List<float[]> features = rated.stream().map(WordFeatures::values).toList();
            List<Boolean> right = rated.stream()
                    .map(each -> wasSaid(each.word(), start, truth))
                    .toList();
            System.out.println(json.writeValueAsString(Map.of("call", name, "features", features, "right", right)));
        }
    }

    private static boolean wasSaid(Word word, int start, Truth truth) {
        int middle = start + word.middle();
        return truth.words().stream()
                .anyMatch(said -> said.side() == Side.CALLER
                        && said.text().equals(word.text())
                        && said.firstFrame() <= middle
                        && middle <= said.endFrame());
    }
}
