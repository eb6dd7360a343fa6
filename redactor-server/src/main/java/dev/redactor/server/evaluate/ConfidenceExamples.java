package dev.redactor.server.evaluate;

import com.fasterxml.jackson.databind.ObjectMapper;
import dev.redactor.asr.StreamingModels;
import dev.redactor.asr.confidence.WordFeatures;
import dev.redactor.core.MaskingPolicy;
import dev.redactor.core.Side;
import dev.redactor.core.evidence.Word;
import dev.redactor.media.files.Recording;
import dev.redactor.nlu.cues.LogisticCues;
import dev.redactor.nlu.numbers.SpokenNumbers;
import dev.redactor.server.pipeline.Models;
import dev.redactor.server.replay.Recordings;
import dev.redactor.server.replay.ReplayedCall;
import dev.redactor.server.replay.Replayer;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Clock;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/**
 * Prints the confidence network's training data, for models/recipe: a line for each utterance with a number in it,
 * holding each word's features and whether the word was right. Its arguments are a model folder and a folder of calls.
 */
public final class ConfidenceExamples {
    private ConfidenceExamples() {}

    public static void main(String[] args) throws IOException {
        Path models = Path.of(args[0]);
        List<List<WordFeatures>> utterances = new ArrayList<>();
        StreamingModels streaming = StreamingModels.load(models, words -> {
            utterances.add(words);
            return new float[words.size()];
        });
        Replayer replayer = new Replayer(
                new Models(streaming, LogisticCues.load(models), new SpokenNumbers(Clock.systemUTC()), null),
                MaskingPolicy.DEFAULT);
        ObjectMapper json = new ObjectMapper();
        for (Map.Entry<String, Path> call :
                Recordings.in(List.of(Path.of(args[1]))).entrySet()) {
            Truth truth = Truth.beside(call.getValue(), call.getKey());
            replayer.run(
                    List.of(new Replayer.Job(
                            call.getKey(), () -> Recording.open(call.getValue()), new ReplayedCall.Listener() {})),
                    1);
            for (List<WordFeatures> words : utterances) {
                List<float[]> features =
                        words.stream().map(WordFeatures::values).toList();
                List<Boolean> right =
                        words.stream().map(each -> wasSaid(each.word(), truth)).toList();
                System.out.println(
                        json.writeValueAsString(Map.of("call", call.getKey(), "features", features, "right", right)));
            }
            utterances.clear();
        }
    }

    private static boolean wasSaid(Word word, Truth truth) {
        return truth.words().stream()
                .anyMatch(said -> said.side() == Side.CALLER
                        && said.text().equals(word.text())
                        && said.firstFrame() <= word.middle()
                        && word.middle() <= said.endFrame());
    }
}
