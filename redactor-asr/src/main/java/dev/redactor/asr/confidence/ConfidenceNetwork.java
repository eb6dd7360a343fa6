package dev.redactor.asr.confidence;

import ai.onnxruntime.OnnxTensor;
import ai.onnxruntime.OrtException;
import ai.onnxruntime.OrtSession;
import dev.redactor.asr.Onnx;
import dev.redactor.core.evidence.Word;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/** A small bidirectional recurrent network that gives each word of an utterance its probability of being right. */
public final class ConfidenceNetwork implements Function<List<WordFeatures>, float[]> {
    public static final String FILE = "confidence.onnx";

    private final OrtSession session;

    public ConfidenceNetwork(Path file) throws IOException {
        session = Onnx.open(file);
        try {
            apply(List.of(new WordFeatures(new Word("", 0, 1, 0), new float[WordFeatures.WIDTH])));
        } catch (IllegalStateException e) {
            throw Onnx.damaged(file, e);
        }
    }

    @Override
    public float[] apply(List<WordFeatures> words) {
        float[][][] batch = {words.stream().map(WordFeatures::values).toArray(float[][]::new)};
        try (OnnxTensor input = OnnxTensor.createTensor(Onnx.ENVIRONMENT, batch);
                OrtSession.Result result = session.run(Map.of("words", input))) {
            return ((OnnxTensor) result.get(0)).getFloatBuffer().array();
        } catch (OrtException e) {
            throw new IllegalStateException(e);
        }
    }
}
