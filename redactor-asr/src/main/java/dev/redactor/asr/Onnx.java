package dev.redactor.asr;

import ai.onnxruntime.OnnxTensor;
import ai.onnxruntime.OrtEnvironment;
import ai.onnxruntime.OrtException;
import ai.onnxruntime.OrtLoggingLevel;
import ai.onnxruntime.OrtSession;
import dev.redactor.core.BadInputException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.FloatBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;

/** Opens ONNX models the same way everywhere: on the calling thread, with no pool of their own. */
public final class Onnx {
    public static final OrtEnvironment ENVIRONMENT =
            OrtEnvironment.getEnvironment(OrtLoggingLevel.ORT_LOGGING_LEVEL_FATAL);

    private Onnx() {}

    public static OrtSession open(Path model) throws IOException {
        return open(model, Files.readAllBytes(model));
    }

    /** Opens {@code bytes}, which came from the file {@code model}. */
    public static OrtSession open(Path model, byte[] bytes) {
        try (OrtSession.SessionOptions options = new OrtSession.SessionOptions()) {
            options.setIntraOpNumThreads(1);
            options.setInterOpNumThreads(1);
            // Weights are repacked as they load, and outside the arena their first copy is freed.
            options.addConfigEntry("session.use_device_allocator_for_initializers", "1");
            // It takes half the time, and its error is far below that of the integer weights.
            options.addConfigEntry("optimization.enable_gelu_approximation", "1");
            options.setSessionLogLevel(OrtLoggingLevel.ORT_LOGGING_LEVEL_FATAL);
            return ENVIRONMENT.createSession(bytes, options);
        } catch (OrtException | IllegalArgumentException e) {
            throw damaged(model, e);
        }
    }

    public static BadInputException damaged(Path model, Exception cause) {
        return new BadInputException("the model " + model + " is damaged, or is not the model expected there", cause);
    }

    /** Memory that ONNX Runtime reads and writes in place. */
    public static FloatBuffer floats(int count) {
        return ByteBuffer.allocateDirect(count * Float.BYTES)
                .order(ByteOrder.nativeOrder())
                .asFloatBuffer();
    }

    /** A tensor over the start of a buffer from {@link #floats}. */
    public static OnnxTensor view(FloatBuffer buffer, long... shape) throws OrtException {
        int size = (int) Arrays.stream(shape).reduce(1, (a, b) -> a * b);
        return OnnxTensor.createTensor(ENVIRONMENT, buffer.slice(0, size), shape);
    }
}
