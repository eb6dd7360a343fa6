package dev.redactor.asr.acoustic;

import ai.onnxruntime.OnnxTensor;
import ai.onnxruntime.OnnxValue;
import ai.onnxruntime.OrtException;
import dev.redactor.asr.Onnx;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.FloatBuffer;
import java.nio.LongBuffer;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Runs one step of the network for many streams at once, in buffers that are made once. It belongs to one thread. */
public final class NetworkBatch implements AutoCloseable {
    /** Larger batches are no faster per stream. */
    public static final int MAX_STREAMS = 64;

    private static final int POWER = Spectra.ROWS * Spectra.BINS;
    private static final int PHONES = AcousticModel.STEP_FRAMES * AcousticModel.STATES;

    private static final float UNSEEN = -1e9f;

    private record Tensors(Map<String, OnnxTensor> inputs, Map<String, OnnxTensor> outputs) {}

    private final AcousticModel model;
    private final int rings;
    private final FloatBuffer power = perStream(POWER);
    private final LongBuffer positions = ByteBuffer.allocateDirect(MAX_STREAMS * Long.BYTES)
            .order(ByteOrder.nativeOrder())
            .asLongBuffer();
    private final FloatBuffer unseen = perStream(AcousticModel.MEMORY_STEPS);
    private final FloatBuffer memory = perStream(AcousticModel.NUMBER_WIDTH);
    private final FloatBuffer[] caches;
    private final FloatBuffer phones = perStream(PHONES);
    private final FloatBuffer numbers = perStream(AcousticModel.NUMBER_LAGS);
    private final FloatBuffer nextMemory = perStream(AcousticModel.NUMBER_WIDTH);
    private final FloatBuffer newRows;
    private final Map<Integer, Tensors> bySize = new HashMap<>();

    public NetworkBatch(AcousticModel model) {
        this.model = model;
        caches = new FloatBuffer[model.caches().size()];
        Arrays.setAll(caches, unused -> perStream(model.cacheSize()));
        rings = caches.length * model.heads();
        newRows = perStream(rings * AcousticModel.HEAD_WIDTH);
    }

    public void step(List<NetworkStream> streams) throws OrtException {
        for (int row = 0; row < streams.size(); row++) {
            gather(row, streams.get(row));
        }
        Tensors tensors = bySize.get(streams.size());
        if (tensors == null) {
            tensors = tensors(streams.size());
            bySize.put(streams.size(), tensors);
        }
        model.session().run(tensors.inputs(), tensors.outputs()).close();
        for (int row = 0; row < streams.size(); row++) {
            scatter(row, streams.get(row));
        }
    }

    @Override
    public void close() {
        for (Tensors tensors : bySize.values()) {
            OnnxValue.close(tensors.inputs());
            OnnxValue.close(tensors.outputs());
        }
    }

    private void gather(int row, NetworkStream stream) {
        power.put(row * POWER, stream.spectra);
        positions.put(row, stream.steps % AcousticModel.POSITIONS);
        for (int slot = 0; slot < AcousticModel.MEMORY_STEPS; slot++) {
            unseen.put(row * AcousticModel.MEMORY_STEPS + slot, slot < stream.steps ? 0 : UNSEEN);
        }
        memory.put(row * AcousticModel.NUMBER_WIDTH, stream.memory);
        for (int cache = 0; cache < caches.length; cache++) {
            caches[cache].put(row * model.cacheSize(), stream.caches, cache * model.cacheSize(), model.cacheSize());
        }
    }

    private void scatter(int row, NetworkStream stream) {
        for (int frame = 0; frame < AcousticModel.STEP_FRAMES; frame++) {
            phones.get(row * PHONES + frame * AcousticModel.STATES, stream.phones[frame]);
        }
        numbers.get(row * AcousticModel.NUMBER_LAGS, stream.numbers);
        nextMemory.get(row * AcousticModel.NUMBER_WIDTH, stream.memory);
        int slot = stream.steps++ % AcousticModel.MEMORY_STEPS;
        for (int ring = 0; ring < rings; ring++) {
            newRows.get(
                    (row * rings + ring) * AcousticModel.HEAD_WIDTH,
                    stream.caches,
                    (ring * AcousticModel.MEMORY_STEPS + slot) * AcousticModel.HEAD_WIDTH,
                    AcousticModel.HEAD_WIDTH);
        }
    }

    private Tensors tensors(int size) throws OrtException {
        Map<String, OnnxTensor> inputs = new HashMap<>();
        inputs.put("power", Onnx.view(power, size, Spectra.ROWS, Spectra.BINS));
        inputs.put("position", OnnxTensor.createTensor(Onnx.ENVIRONMENT, positions.slice(0, size), new long[] {size}));
        inputs.put("unseen", Onnx.view(unseen, size, 1, 1, AcousticModel.MEMORY_STEPS));
        inputs.put("memory", Onnx.view(memory, size, AcousticModel.NUMBER_WIDTH));
        long[] cacheShape = {size, model.heads(), AcousticModel.MEMORY_STEPS, AcousticModel.HEAD_WIDTH};
        for (int cache = 0; cache < caches.length; cache++) {
            inputs.put(model.caches().get(cache), Onnx.view(caches[cache], cacheShape));
        }
        return new Tensors(
                inputs,
                Map.of(
                        "phones", Onnx.view(phones, size, AcousticModel.STEP_FRAMES, AcousticModel.STATES),
                        "numbers", Onnx.view(numbers, size, AcousticModel.NUMBER_LAGS),
                        "next_memory", Onnx.view(nextMemory, size, AcousticModel.NUMBER_WIDTH),
                        "new_rows", Onnx.view(newRows, size, rings, 1, AcousticModel.HEAD_WIDTH)));
    }

    private static FloatBuffer perStream(int floats) {
        return Onnx.floats(MAX_STREAMS * floats);
    }
}
