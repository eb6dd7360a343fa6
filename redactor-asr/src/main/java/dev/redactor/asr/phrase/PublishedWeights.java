package dev.redactor.asr.phrase;

import ai.onnx.proto.OnnxMl.GraphProto;
import ai.onnx.proto.OnnxMl.ModelProto;
import ai.onnx.proto.OnnxMl.NodeProto;
import ai.onnx.proto.OnnxMl.TensorProto;
import com.google.protobuf.CodedInputStream;
import com.google.protobuf.UnsafeByteOperations;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.FloatBuffer;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.IntStream;

/** The weights in a published ONNX file. Most have no name of their own, so they go by the node that uses them. */
final class PublishedWeights {
    private static final String QUANTISED = "_quantized";

    private final Map<String, TensorProto> tensors = new HashMap<>();
    private final Map<String, TensorProto> byNode = new HashMap<>();

    PublishedWeights(ByteBuffer file) throws IOException {
        CodedInputStream input = UnsafeByteOperations.unsafeWrap(file).newCodedInput();
        input.enableAliasing(true); // The weights stay where they are, out of the collector's way.
        GraphProto graph = ModelProto.parseFrom(input).getGraph();
        graph.getInitializerList().forEach(tensor -> tensors.put(tensor.getName(), tensor));
        index(graph);
    }

    boolean has(String node) {
        return byNode.containsKey(node);
    }

    TensorProto of(String node) {
        return found(byNode, node);
    }

    float[] vector(String node) {
        return floats(of(node));
    }

    Matrix matrix(String node) {
        TensorProto tensor = of(node);
        int rows = (int) tensor.getDims(0);
        int columns = (int) tensor.getDims(1);
        if (!tensor.getName().endsWith(QUANTISED)) {
            FloatBuffer values = raw(tensor).asFloatBuffer();
            return new Matrix(rows, columns, 0, (row, out) -> values.get(row * columns, out, 0, columns));
        }
        return dequantised(node, rows, IntStream.range(0, columns).toArray(), columns);
    }

    /** The chosen rows of the node's weights, as columns. */
    Matrix transposed(String node, int[] chosen) {
        int rows = (int) of(node).getDims(1);
        return dequantised(
                node, rows, Arrays.stream(chosen).map(row -> row * rows).toArray(), 1);
    }

    /** A convolution's kernel, for inputs that hold {@code taps} successive rows side by side. */
    Matrix kernel(String node, int taps) {
        float[] values = vector(node);
        int outputs = (int) of(node).getDims(0);
        int inputs = (int) of(node).getDims(1);
        int width = (int) of(node).getDims(2);
        return new Matrix(taps * inputs, outputs, 0, (row, out) -> {
            for (int output = 0; output < outputs; output++) {
                out[output] =
                        row / inputs < width ? values[(output * inputs + row % inputs) * width + row / inputs] : 0;
            }
        });
    }

    float[] named(String name) {
        return floats(found(tensors, name));
    }

    TensorProto scaleOf(String node) {
        return companion(node, "_scale");
    }

    TensorProto zeroOf(String node) {
        return companion(node, "_zero_point");
    }

    private Matrix dequantised(String node, int rows, int[] columnStarts, int rowStride) {
        float scale = floats(scaleOf(node))[0];
        int zero = zeroOf(node).getInt32Data(0);
        byte[] bytes = of(node).getRawData().toByteArray();
        return new Matrix(rows, columnStarts.length, scale, (row, out) -> {
            for (int column = 0; column < columnStarts.length; column++) {
                out[column] = (Byte.toUnsignedInt(bytes[row * rowStride + columnStarts[column]]) - zero) * scale;
            }
        });
    }

    private TensorProto companion(String node, String suffix) {
        return found(tensors, of(node).getName().replace(QUANTISED, suffix));
    }

    private void index(GraphProto graph) {
        for (NodeProto node : graph.getNodeList()) {
            node.getAttributeList().forEach(attribute -> index(attribute.getG()));
            node.getInputList().stream()
                    .filter(tensors::containsKey)
                    .findFirst()
                    .ifPresent(name -> byNode.put(node.getName(), found(tensors, name)));
        }
    }

    private static float[] floats(TensorProto tensor) {
        float[] values =
                new float[tensor.getFloatDataCount() + tensor.getRawData().size() / Float.BYTES];
        raw(tensor).asFloatBuffer().get(values, 0, values.length - tensor.getFloatDataCount());
        for (int i = 0; i < tensor.getFloatDataCount(); i++) {
            values[i] = tensor.getFloatData(i);
        }
        return values;
    }

    private static ByteBuffer raw(TensorProto tensor) {
        return tensor.getRawData().asReadOnlyByteBuffer().order(ByteOrder.LITTLE_ENDIAN);
    }

    private static TensorProto found(Map<String, TensorProto> where, String name) {
        TensorProto tensor = where.get(name);
        if (tensor == null) {
            throw new IllegalArgumentException("no weights for " + name);
        }
        return tensor;
    }
}
