package dev.redactor.asr.phrase;

import ai.onnxruntime.NodeInfo;
import ai.onnxruntime.OnnxTensor;
import ai.onnxruntime.OrtException;
import ai.onnxruntime.OrtSession;
import ai.onnxruntime.TensorInfo;
import dev.redactor.asr.Onnx;
import dev.redactor.core.Frames;
import java.io.IOException;
import java.nio.FloatBuffer;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * The benchmark's baseline: Moonshine's published graphs, unchanged, decoded greedily on the calling thread. It is in
 * this package to share the product's upsampler and vocabulary.
 */
public final class StockMoonshine implements AutoCloseable {
    private static final int FIRST_TOKEN = 1;
    private static final int LAST_TOKEN = 2;
    /** On digits it can repeat itself without end. */
    private static final int MOST_TOKENS_A_SECOND = 8;

    private static final float PEAK = 0.7f;
    private static final String PAST = "past_key_values";

    private final OrtSession encoder;
    private final OrtSession decoder;
    private final Vocabulary vocabulary;
    private final Map<String, OnnxTensor> emptyCache = new HashMap<>();

    public StockMoonshine(Path folder) throws IOException, OrtException {
        encoder = Onnx.open(folder.resolve(PhraseModelFiles.ENCODER));
        decoder = Onnx.open(folder.resolve(PhraseModelFiles.DECODER));
        vocabulary = new Vocabulary(folder.resolve(PhraseModelFiles.TOKENIZER));
        for (NodeInfo input : decoder.getInputInfo().values()) {
            if (input.getName().startsWith(PAST) && input.getInfo() instanceof TensorInfo tensor) {
                long[] shape = tensor.getShape();
                emptyCache.put(input.getName(), Onnx.view(Onnx.floats(1), 1, shape[1], 0, shape[3]));
            }
        }
    }

    /** The samples are at 8 kHz, on any scale. */
    public String read(float[] samples) throws OrtException {
        float[] wide = Upsampler.doubled(samples, Frames.SAMPLES, PEAK);
        try (OnnxTensor audio =
                        OnnxTensor.createTensor(Onnx.ENVIRONMENT, FloatBuffer.wrap(wide), new long[] {1, wide.length});
                OrtSession.Result encoded = encoder.run(Map.of("input_values", audio))) {
            Map<String, OnnxTensor> inputs = new HashMap<>(emptyCache);
            inputs.put("encoder_hidden_states", (OnnxTensor) encoded.get(0));
            return decode(inputs, 2 + MOST_TOKENS_A_SECOND * samples.length / Frames.RATE);
        }
    }

    @Override
    public void close() throws OrtException {
        emptyCache.values().forEach(OnnxTensor::close);
        encoder.close();
        decoder.close();
    }

    private String decode(Map<String, OnnxTensor> inputs, int mostTokens) throws OrtException {
        StringBuilder text = new StringBuilder();
        List<OrtSession.Result> steps = new ArrayList<>();
        try {
            int token = step(FIRST_TOKEN, inputs, steps);
            while (token != LAST_TOKEN && steps.size() <= mostTokens) {
                text.append(vocabulary.text(token));
                token = step(token, inputs, steps);
            }
            return text.toString();
        } finally {
            steps.forEach(OrtSession.Result::close);
        }
    }

    /** Returns the likeliest next token, and leaves the step's cache among the inputs. */
    private int step(int token, Map<String, OnnxTensor> inputs, List<OrtSession.Result> steps) throws OrtException {
        boolean first = steps.isEmpty();
        try (OnnxTensor ids = OnnxTensor.createTensor(Onnx.ENVIRONMENT, new long[][] {{token}});
                OnnxTensor branch = OnnxTensor.createTensor(Onnx.ENVIRONMENT, new boolean[] {!first})) {
            inputs.put("input_ids", ids);
            inputs.put("use_cache_branch", branch);
            OrtSession.Result result = decoder.run(inputs);
            steps.add(result);
            result.forEach(output -> {
                // Only the first step yields the encoder's keys and values.
                if (output.getKey().contains(".decoder.")
                        || (first && output.getKey().contains(".encoder."))) {
                    inputs.put(output.getKey().replace("present", PAST), (OnnxTensor) output.getValue());
                }
            });
            float[] logits = ((OnnxTensor) result.get(0)).getFloatBuffer().array();
            int best = 0;
            for (int i = 1; i < logits.length; i++) {
                best = logits[i] > logits[best] ? i : best;
            }
            return best;
        }
    }
}
