package dev.redactor.asr.phrase;

import ai.onnxruntime.NodeInfo;
import ai.onnxruntime.OnnxTensor;
import ai.onnxruntime.OnnxValue;
import ai.onnxruntime.OrtException;
import ai.onnxruntime.OrtSession;
import ai.onnxruntime.TensorInfo;
import dev.redactor.asr.Onnx;
import dev.redactor.asr.decoder.LanguageModel;
import dev.redactor.core.Frames;
import dev.redactor.core.evidence.PhraseReading;
import dev.redactor.core.evidence.Text;
import java.io.IOException;
import java.nio.FloatBuffer;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** The default phrase recogniser. */
public final class Moonshine implements PhraseRecogniser {
    private static final int FIRST_TOKEN = 1;
    private static final int LAST_TOKEN = 2;
    /** On digits it can repeat itself without end. */
    private static final int MOST_TOKENS_A_SECOND = 8;
    /** A token this far below the likeliest adds nothing to their sum. */
    private static final float NEGLIGIBLE_LOGIT = 12;

    private static final int PADDING_SAMPLES = 3 * Frames.SAMPLES;
    private static final float PEAK = 0.7f;
    private static final String PAST = "past_key_values";
    private static final String ENCODED = "encoder_hidden_states";

    private final OrtSession encoder;
    private final OrtSession decoder;
    private final Vocabulary vocabulary;
    private final Map<String, OnnxTensor> emptyCache = new HashMap<>();
    private final LanguageModel language;

    public Moonshine(Path folder, LanguageModel language) throws IOException {
        this.language = language;
        encoder = Onnx.open(folder.resolve(PhraseModelFiles.ENCODER));
        decoder = IntegerOutputLayer.open(folder.resolve(PhraseModelFiles.DECODER));
        vocabulary = new Vocabulary(folder.resolve(PhraseModelFiles.TOKENIZER));
        try {
            for (NodeInfo input : decoder.getInputInfo().values()) {
                if (input.getName().startsWith(PAST) && input.getInfo() instanceof TensorInfo tensor) {
                    long[] shape = tensor.getShape();
                    emptyCache.put(input.getName(), Onnx.view(Onnx.floats(1), 1, shape[1], 0, shape[3]));
                }
            }
            read(new PhraseAudio(new float[Frames.RATE / 4], List.of()));
        } catch (OrtException e) {
            throw Onnx.damaged(folder, e);
        }
    }

    @Override
    public List<PhraseReading> read(List<PhraseAudio> phrases) {
        try {
            List<PhraseReading> readings = new ArrayList<>();
            for (PhraseAudio phrase : phrases) {
                readings.add(read(phrase));
            }
            return readings;
        } catch (OrtException e) {
            throw new IllegalStateException(e);
        }
    }

    private PhraseReading read(PhraseAudio phrase) throws OrtException {
        float peak = 1e-4f;
        for (float sample : phrase.samples()) {
            peak = Math.max(peak, Math.abs(sample));
        }
        float[] wide = Upsampler.doubled(phrase.samples(), PADDING_SAMPLES, PEAK / peak);
        try (OnnxTensor input =
                        OnnxTensor.createTensor(Onnx.ENVIRONMENT, FloatBuffer.wrap(wide), new long[] {1, wide.length});
                OrtSession.Result result = encoder.run(Map.of("input_values", input))) {
            Map<String, OnnxTensor> inputs = new HashMap<>(emptyCache);
            inputs.put(ENCODED, (OnnxTensor) result.get(0));
            if (!phrase.candidates().isEmpty()) {
                double[] scores = new double[phrase.candidates().size()];
                for (int i = 0; i < scores.length; i++) {
                    scores[i] = logLikelihood(
                            inputs, vocabulary.tokens(phrase.candidates().get(i)));
                }
                return PhraseReading.scoring(scores);
            }
            List<String> words =
                    Text.words(transcribe(inputs, 2 + MOST_TOKENS_A_SECOND * phrase.samples().length / Frames.RATE));
            return PhraseReading.of(words, language.fluency(words));
        }
    }

    private double logLikelihood(Map<String, OnnxTensor> inputs, List<Integer> tokens) throws OrtException {
        long[] before = IntStream.range(0, tokens.size())
                .mapToLong(i -> i == 0 ? FIRST_TOKEN : tokens.get(i - 1))
                .toArray();
        try (OrtSession.Result result = step(inputs, false, before)) {
            float[] logits = logits(result);
            int width = logits.length / tokens.size();
            double total = 0;
            for (int i = 0; i < tokens.size(); i++) {
                float top = logits[likeliest(logits, i * width, (i + 1) * width)];
                double sum = 0;
                for (int at = i * width; at < (i + 1) * width; at++) {
                    sum += logits[at] > top - NEGLIGIBLE_LOGIT ? Math.exp(logits[at] - top) : 0;
                }
                total += logits[i * width + tokens.get(i)] - top - Math.log(sum);
            }
            return total;
        }
    }

    private String transcribe(Map<String, OnnxTensor> inputs, int mostTokens) throws OrtException {
        StringBuilder text = new StringBuilder();
        // Only the first step yields the encoder's keys and values, so its result lives to the end.
        try (OrtSession.Result first = step(inputs, false, FIRST_TOKEN)) {
            int token = takeStep(first, ".", inputs);
            OrtSession.Result latest = null;
            try {
                for (int count = 0; token != LAST_TOKEN && count < mostTokens; count++) {
                    text.append(vocabulary.text(token));
                    OrtSession.Result next = step(inputs, true, token);
                    if (latest != null) {
                        latest.close();
                    }
                    latest = next;
                    token = takeStep(next, ".decoder.", inputs);
                }
            } finally {
                if (latest != null) {
                    latest.close();
                }
            }
        }
        return text.toString();
    }

    private OrtSession.Result step(Map<String, OnnxTensor> inputs, boolean cached, long... tokens) throws OrtException {
        try (OnnxTensor ids = OnnxTensor.createTensor(Onnx.ENVIRONMENT, new long[][] {tokens});
                OnnxTensor branch = OnnxTensor.createTensor(Onnx.ENVIRONMENT, new boolean[] {cached})) {
            inputs.put("input_ids", ids);
            inputs.put("use_cache_branch", branch);
            return decoder.run(inputs);
        }
    }

    /** Keeps the named part of the step's cache for the next, and returns the likeliest token. */
    private static int takeStep(OrtSession.Result result, String part, Map<String, OnnxTensor> inputs) {
        for (Map.Entry<String, OnnxValue> output : result) {
            if (output.getKey().contains(part)) {
                inputs.put(output.getKey().replace("present", PAST), (OnnxTensor) output.getValue());
            }
        }
        float[] logits = logits(result);
        return likeliest(logits, 0, logits.length);
    }

    private static float[] logits(OrtSession.Result result) {
        return ((OnnxTensor) result.get(0)).getFloatBuffer().array();
    }

    private static int likeliest(float[] logits, int from, int to) {
        int best = from;
        for (int at = from + 1; at < to; at++) {
            if (logits[at] > logits[best]) {
                best = at;
            }
        }
        return best;
    }
}
