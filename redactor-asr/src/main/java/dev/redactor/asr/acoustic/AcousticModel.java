package dev.redactor.asr.acoustic;

import static java.util.Objects.requireNonNull;

import ai.onnxruntime.NodeInfo;
import ai.onnxruntime.OrtException;
import ai.onnxruntime.OrtSession;
import ai.onnxruntime.TensorInfo;
import dev.redactor.asr.Onnx;
import dev.redactor.core.BadInputException;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** The streaming network, shared by all workers. Its shapes are those of models/recipe/streaming/export.py. */
public final class AcousticModel {
    public static final int STEP_FRAMES = 2;
    /** A step's phones are those of this many steps before. */
    public static final int PHONE_LAG_STEPS = 3;
    /** A step says for itself, and for the steps before it up to this count, whether they are in a number. */
    public static final int NUMBER_LAGS = 20;

    public static final int STATES = 79;
    public static final int SILENCE = 0;

    static final int HEAD_WIDTH = 64;
    static final int MEMORY_STEPS = 20;
    static final int POSITIONS = 750;
    static final int NUMBER_WIDTH = 128;

    private static final String FORMAT = "1";
    private static final int INPUTS_BEFORE_CACHES = 4;

    private final OrtSession session;
    private final List<String> caches = new ArrayList<>();
    private final int heads;
    private final List<String> phones;
    private final float[] logPriors = new float[STATES];

    public AcousticModel(Path file) throws IOException {
        session = Onnx.open(file);
        try {
            Map<String, String> metadata = session.getMetadata().getCustomMetadata();
            if (!FORMAT.equals(metadata.get("format"))) {
                throw new BadInputException(file + " is not a streaming model of format " + FORMAT);
            }
            phones = List.of(metadata.getOrDefault("phones", "").split(" ", -1));
            String[] priors = metadata.getOrDefault("log_priors", "").split(" ", -1);
            for (int state = 0; state < STATES; state++) {
                logPriors[state] = Float.parseFloat(priors[state]);
            }
            Map<String, NodeInfo> inputs = session.getInputInfo();
            inputs.keySet().stream().skip(INPUTS_BEFORE_CACHES).forEach(caches::add);
            heads = (int)
                    ((TensorInfo) requireNonNull(inputs.get(caches.get(0))).getInfo()).getShape()[1];
        } catch (OrtException | NumberFormatException | IndexOutOfBoundsException e) {
            throw Onnx.damaged(file, e);
        }
    }

    /** Phone {@code i} has the states {@code 2i + 1} and {@code 2i + 2}. */
    public List<String> phones() {
        return phones;
    }

    public float logPrior(int state) {
        return logPriors[state];
    }

    /** The inputs that hold what the attention layers remember. */
    List<String> caches() {
        return caches;
    }

    /** Each cache has this many rings of {@link #MEMORY_STEPS} rows. */
    int heads() {
        return heads;
    }

    int cacheSize() {
        return heads * MEMORY_STEPS * HEAD_WIDTH;
    }

    OrtSession session() {
        return session;
    }
}
