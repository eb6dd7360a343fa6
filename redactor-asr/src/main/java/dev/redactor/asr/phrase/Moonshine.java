package dev.redactor.asr.phrase;

import ai.onnxruntime.OnnxTensor;
import ai.onnxruntime.OnnxValue;
import ai.onnxruntime.OrtException;
import ai.onnxruntime.OrtSession;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.redactor.asr.Onnx;
import dev.redactor.asr.decoder.LanguageModel;
import dev.redactor.core.Frames;
import dev.redactor.core.evidence.PhraseReading;
import dev.redactor.core.evidence.Text;
import java.io.IOException;
import java.nio.FloatBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The phrase recogniser. Any number of threads may read at once. */
public final class Moonshine {
    private static final int FIRST_TOKEN = 1;
    private static final int LAST_TOKEN = 2;
    /** On digits it can repeat itself without end. */
    private static final int MOST_TOKENS_A_SECOND = 8;

    private static final int PADDING_SAMPLES = 3 * Frames.SAMPLES;
    private static final float PEAK = 0.7f;
    private static final String PAST = "past_key_values";

    private final OrtSession encoder;
    private final OrtSession decoder;
    private final Map<Integer, String> pieces = new HashMap<>();
    private final Map<String, OnnxTensor> emptyCache = new HashMap<>();
    private final LanguageModel language;

    public Moonshine(Path folder, LanguageModel language) throws IOException {
        this.language = language;
        encoder = Onnx.open(folder.resolve(PhraseModelFiles.ENCODER));
        decoder = IntegerOutputLayer.open(folder.resolve(PhraseModelFiles.DECODER));
        Path tokenizer = folder.resolve(PhraseModelFiles.TOKENIZER);
        byte[] json = Files.readAllBytes(tokenizer);
        try {
            for (Map.Entry<String, JsonNode> piece :
                    new ObjectMapper().readTree(json).requiredAt("/model/vocab").properties()) {
                String text =
                        piece.getKey().startsWith("<") ? " " : piece.getKey().replace('▁', ' ');
                pieces.put(piece.getValue().asInt(), text);
            }
        } catch (IOException | IllegalArgumentException e) {
            throw Onnx.damaged(tokenizer, e);
        }
        try {
            for (ai.onnxruntime.NodeInfo input : decoder.getInputInfo().values()) {
                if (input.getName().startsWith(PAST) && input.getInfo() instanceof ai.onnxruntime.TensorInfo tensor) {
                    long[] shape = tensor.getShape();
                    emptyCache.put(input.getName(), Onnx.view(Onnx.floats(1), 1, shape[1], 0, shape[3]));
                }
            }
            read(new float[Frames.RATE / 4]);
        } catch (OrtException e) {
            throw Onnx.damaged(folder, e);
        }
    }

    /** Reads 8 kHz samples. */
    public PhraseReading read(float[] samples) throws OrtException {
        float peak = 1e-4f;
        for (float sample : samples) {
            peak = Math.max(peak, Math.abs(sample));
        }
        float[] wide = Upsampler.doubled(samples, PADDING_SAMPLES, PEAK / peak);
        try (OnnxTensor input =
                        OnnxTensor.createTensor(Onnx.ENVIRONMENT, FloatBuffer.wrap(wide), new long[] {1, wide.length});
                OrtSession.Result encoded = encoder.run(Map.of("input_values", input))) {
            int mostTokens = 2 + MOST_TOKENS_A_SECOND * samples.length / Frames.RATE;
            List<String> words = Text.words(decode((OnnxTensor) encoded.get(0), mostTokens));
            return new PhraseReading(PhraseReading.Status.READ, words, language.fluency(words));
        }
    }

    private String decode(OnnxTensor encoded, int mostTokens) throws OrtException {
        Map<String, OnnxTensor> inputs = new HashMap<>(emptyCache);
        inputs.put("encoder_hidden_states", encoded);
        StringBuilder text = new StringBuilder();
        // Only the first step yields the encoder's keys and values, so its result lives to the end.
        try (OrtSession.Result first = step(inputs, FIRST_TOKEN, false)) {
            keepCache(first, ".", inputs);
            int token = likeliest(first);
            OrtSession.Result latest = null;
            try {
                for (int count = 0; token != LAST_TOKEN && count < mostTokens; count++) {
                    text.append(pieces.getOrDefault(token, " "));
                    OrtSession.Result next = step(inputs, token, true);
                    if (latest != null) {
                        latest.close();
                    }
                    latest = next;
                    keepCache(next, ".decoder.", inputs);
                    token = likeliest(next);
                }
            } finally {
                if (latest != null) {
                    latest.close();
                }
            }
        }
        return text.toString();
    }

    private OrtSession.Result step(Map<String, OnnxTensor> inputs, int token, boolean cached) throws OrtException {
        try (OnnxTensor ids = OnnxTensor.createTensor(Onnx.ENVIRONMENT, new long[][] {{token}});
                OnnxTensor branch = OnnxTensor.createTensor(Onnx.ENVIRONMENT, new boolean[] {cached})) {
            inputs.put("input_ids", ids);
            inputs.put("use_cache_branch", branch);
            return decoder.run(inputs);
        }
    }

    private static void keepCache(OrtSession.Result result, String part, Map<String, OnnxTensor> inputs) {
        for (Map.Entry<String, OnnxValue> output : result) {
            if (output.getKey().contains(part)) {
                inputs.put(output.getKey().replace("present", PAST), (OnnxTensor) output.getValue());
            }
        }
    }

    private static int likeliest(OrtSession.Result result) {
        float[] logits = ((OnnxTensor) result.get(0)).getFloatBuffer().array();
        int best = 0;
        for (int token = 1; token < logits.length; token++) {
            best = logits[token] > logits[best] ? token : best;
        }
        return best;
    }
}
