package dev.redactor.asr.look;

import ai.onnxruntime.OnnxTensor;
import ai.onnxruntime.OrtException;
import ai.onnxruntime.OrtSession;
import dev.redactor.asr.Onnx;
import dev.redactor.asr.acoustic.Spectra;
import dev.redactor.core.BadInputException;
import java.io.IOException;
import java.nio.FloatBuffer;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/** The second look's network, which hears an utterance from end to end. Its shapes are those of second_look.py. */
public final class PhoneNetwork implements Function<float[], PhoneOdds> {
    public static final String FILE = "second-look.onnx";

    private final OrtSession session;

    public PhoneNetwork(Path file, List<String> phones) throws IOException {
        session = Onnx.open(file);
        try {
            if (!String.join(" ", phones)
                    .equals(session.getMetadata().getCustomMetadata().get("phones"))) {
                throw new BadInputException(file + " does not have the streaming model's phones");
            }
        } catch (OrtException e) {
            throw Onnx.damaged(file, e);
        }
    }

    @Override
    public PhoneOdds apply(float[] samples) {
        float[] power = Spectra.ofWhole(samples);
        long[] shape = {power.length / Spectra.BINS, Spectra.BINS};
        try (OnnxTensor input = OnnxTensor.createTensor(Onnx.ENVIRONMENT, FloatBuffer.wrap(power), shape);
                OrtSession.Result result = session.run(Map.of("power", input))) {
            float[][] logs = (float[][]) result.get(0).getValue();
            double[][] steps = new double[logs.length][logs[0].length];
            for (int step = 0; step < steps.length; step++) {
                for (int phone = 0; phone < steps[step].length; phone++) {
                    steps[step][phone] = Math.exp(logs[step][phone]);
                }
            }
            return new PhoneOdds(steps);
        } catch (OrtException e) {
            throw new IllegalStateException(e);
        }
    }
}
