package dev.redactor.nlu.names;

import ai.onnxruntime.OnnxTensor;
import ai.onnxruntime.OnnxValue;
import ai.onnxruntime.OrtEnvironment;
import ai.onnxruntime.OrtException;
import ai.onnxruntime.OrtLoggingLevel;
import ai.onnxruntime.OrtSession;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;

/** A token classifier in ONNX. It runs on the calling thread. */
final class TaggingNetwork implements AutoCloseable {
    private static final OrtEnvironment ENVIRONMENT =
            OrtEnvironment.getEnvironment(OrtLoggingLevel.ORT_LOGGING_LEVEL_FATAL);

    private final OrtSession session;

    TaggingNetwork(Path model) throws OrtException {
        try (OrtSession.SessionOptions options = new OrtSession.SessionOptions()) {
            options.setIntraOpNumThreads(1);
            options.setSessionLogLevel(OrtLoggingLevel.ORT_LOGGING_LEVEL_FATAL);
            session = ENVIRONMENT.createSession(model.toString(), options);
        }
    }

    /** For each piece, a score for each label. */
    float[][] scores(long[] pieces) throws OrtException {
        Map<String, OnnxTensor> inputs = new HashMap<>();
        try {
            for (String name : session.getInputNames()) {
                // Besides the pieces, an export may want a mask (all ones) and sentence numbers (all zeros).
                long[] constant = new long[pieces.length];
                Arrays.fill(constant, name.equals("attention_mask") ? 1 : 0);
                long[][] rows = {name.equals("input_ids") ? pieces : constant};
                inputs.put(name, OnnxTensor.createTensor(ENVIRONMENT, rows));
            }
            try (OrtSession.Result result = session.run(inputs)) {
                if (result.get(0).getValue() instanceof float[][][] rows && rows[0].length == pieces.length) {
                    return rows[0];
                }
                throw new OrtException("the output is not a row of scores for each piece");
            }
        } finally {
            OnnxValue.close(inputs);
        }
    }

    @Override
    public void close() {
        try {
            session.close();
        } catch (OrtException e) {
            throw new IllegalStateException(e);
        }
    }
}
