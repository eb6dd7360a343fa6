package dev.redactor.asr.phrase;

import ai.onnxruntime.OnnxTensor;
import ai.onnxruntime.OnnxValue;
import ai.onnxruntime.OrtException;
import ai.onnxruntime.OrtSession;
import dev.redactor.asr.Onnx;
import dev.redactor.asr.decoder.LanguageModel;
import dev.redactor.core.Frames;
import dev.redactor.core.evidence.PhraseReading;
import dev.redactor.core.evidence.Text;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.FloatBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The default phrase recogniser. */
public final class Moonshine implements PhraseRecogniser {
    private static final int FIRST_TOKEN = 1;
    private static final int LAST_TOKEN = 2;
    /** On digits it can repeat itself without end. */
    private static final int MOST_TOKENS_A_SECOND = 8;

    private static final int PADDING_SAMPLES = 3 * Frames.SAMPLES;
    private static final float PEAK = 0.7f;

    private final OrtSession encoder;
    private final OrtSession decoder;
    private final Vocabulary vocabulary;
    private final Map<String, OnnxTensor> emptyCache = new HashMap<>();
    private final LanguageModel language;

    public Moonshine(Path folder, LanguageModel language) throws IOException {
        this.language = language;
        PublishedWeights encoding = weights(folder.resolve(PhraseModelFiles.ENCODER));
        PublishedWeights decoding = weights(folder.resolve(PhraseModelFiles.DECODER));
        vocabulary = new Vocabulary(folder.resolve(PhraseModelFiles.TOKENIZER));
        try {
            encoder = Onnx.open(folder, MoonshineGraph.encoder(encoding, decoding));
            decoder = Onnx.open(folder, MoonshineGraph.decoder(decoding));
            int headWidth = encoding.named("layer_norm.weight").length / MoonshineGraph.HEADS;
            for (String input : decoder.getInputNames()) {
                if (input.startsWith(MoonshineGraph.PAST)) {
                    emptyCache.put(input, Onnx.view(Onnx.floats(1), 1, MoonshineGraph.HEADS, 0, headWidth));
                }
            }
            read(new float[Frames.RATE / 4]);
        } catch (OrtException | IllegalArgumentException | IllegalStateException | IndexOutOfBoundsException e) {
            throw Onnx.damaged(folder, e);
        }
    }

    @Override
    public PhraseReading read(float[] samples) {
        float[] wide = Upsampler.doubled(samples, PADDING_SAMPLES, PEAK);
        int rows = wide.length / MoonshineGraph.ROW_SAMPLES;
        FloatBuffer whole = FloatBuffer.wrap(wide, 0, rows * MoonshineGraph.ROW_SAMPLES);
        try (OnnxTensor input = OnnxTensor.createTensor(
                        Onnx.ENVIRONMENT, whole, new long[] {1, rows, MoonshineGraph.ROW_SAMPLES});
                OrtSession.Result encoded = encoder.run(Map.of(MoonshineGraph.SAMPLES, input))) {
            Map<String, OnnxTensor> inputs = new HashMap<>(emptyCache);
            encoded.forEach(output -> inputs.put(output.getKey(), (OnnxTensor) output.getValue()));
            List<String> words =
                    Text.words(transcribe(inputs, 2 + MOST_TOKENS_A_SECOND * samples.length / Frames.RATE));
            return PhraseReading.of(words, language.fluency(words));
        } catch (OrtException e) {
            throw new IllegalStateException(e);
        }
    }

    private String transcribe(Map<String, OnnxTensor> inputs, int mostTokens) throws OrtException {
        StringBuilder text = new StringBuilder();
        OrtSession.Result latest = null;
        try {
            for (int position = 0, token = FIRST_TOKEN; position < mostTokens && token != LAST_TOKEN; position++) {
                OrtSession.Result next = step(inputs, token, position);
                if (latest != null) {
                    latest.close();
                }
                latest = next;
                for (Map.Entry<String, OnnxValue> output : next) {
                    if (output.getKey().endsWith(MoonshineGraph.TOKEN)) {
                        token = (int)
                                ((OnnxTensor) output.getValue()).getLongBuffer().get();
                    } else {
                        inputs.put(MoonshineGraph.PAST + output.getKey(), (OnnxTensor) output.getValue());
                    }
                }
                text.append(vocabulary.text(token));
            }
        } finally {
            if (latest != null) {
                latest.close();
            }
        }
        return text.toString();
    }

    private OrtSession.Result step(Map<String, OnnxTensor> inputs, long token, long position) throws OrtException {
        try (OnnxTensor id = OnnxTensor.createTensor(Onnx.ENVIRONMENT, new long[][] {{token}});
                OnnxTensor offset = OnnxTensor.createTensor(Onnx.ENVIRONMENT, new long[] {position})) {
            inputs.put(MoonshineGraph.TOKEN, id);
            inputs.put(MoonshineGraph.POSITION, offset);
            return decoder.run(inputs);
        }
    }

    private static PublishedWeights weights(Path file) throws IOException {
        ByteBuffer bytes;
        try (FileChannel channel = FileChannel.open(file)) {
            bytes = channel.map(FileChannel.MapMode.READ_ONLY, 0, channel.size());
        }
        try {
            return new PublishedWeights(bytes);
        } catch (IOException e) {
            throw Onnx.damaged(file, e);
        }
    }
}
