package dev.redactor.asr.phrase;

import ai.onnx.proto.OnnxMl.AttributeProto;
import ai.onnx.proto.OnnxMl.GraphProto;
import ai.onnx.proto.OnnxMl.ModelProto;
import ai.onnx.proto.OnnxMl.NodeProto;
import ai.onnx.proto.OnnxMl.OperatorSetIdProto;
import ai.onnx.proto.OnnxMl.TensorProto;
import ai.onnx.proto.OnnxMl.TensorProto.DataType;
import ai.onnx.proto.OnnxMl.TypeProto;
import ai.onnx.proto.OnnxMl.ValueInfoProto;
import com.google.protobuf.UnsafeByteOperations;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.List;

/** Writes an ONNX graph. Values are passed around by name, and an empty name is an input left out. */
final class GraphWriter {
    /** The domain of ONNX Runtime's own fused operators. */
    private static final String FUSED = "com.microsoft";

    private static final int IR_VERSION = 8;
    private static final int OPERATOR_SET = 17;

    private final GraphProto.Builder graph = GraphProto.newBuilder().setName("graph");
    private int values;

    /** A node that was just added, and can still be given attributes and more outputs. */
    final class Node {
        private final NodeProto.Builder node = graph.addNodeBuilder();

        Node with(String attribute, long value) {
            node.addAttributeBuilder()
                    .setName(attribute)
                    .setType(AttributeProto.AttributeType.INT)
                    .setI(value);
            return this;
        }

        Node withFloat(String attribute, float value) {
            node.addAttributeBuilder()
                    .setName(attribute)
                    .setType(AttributeProto.AttributeType.FLOAT)
                    .setF(value);
            return this;
        }

        Node withList(String attribute, List<Long> list) {
            node.addAttributeBuilder()
                    .setName(attribute)
                    .setType(AttributeProto.AttributeType.INTS)
                    .addAllInts(list);
            return this;
        }

        /** Names the node's next output. */
        String out() {
            return out(fresh());
        }

        String out(String name) {
            node.addOutput(name);
            return name;
        }
    }

    Node node(String operator, String... inputs) {
        Node added = new Node();
        added.node.setOpType(operator).addAllInput(List.of(inputs));
        return added;
    }

    Node fused(String operator, String... inputs) {
        Node added = node(operator, inputs);
        added.node.setDomain(FUSED);
        return added;
    }

    String linear(String input, Matrix weights) {
        return linear(input, weights, "");
    }

    String linear(String input, Matrix weights, String bias) {
        Matrix.Integers integers = weights.integers();
        String values = tensor(DataType.INT8, integers.values(), weights.rows(), weights.columns());
        String zeros = tensor(DataType.INT8, integers.zeros(), weights.columns());
        return fused("DynamicQuantizeMatMul", input, values, vector(integers.scales()), zeros, bias)
                .out();
    }

    String exactLinear(String input, Matrix weights) {
        return node("MatMul", input, floats(weights.floats(), weights.rows(), weights.columns()))
                .out();
    }

    String input(String name, DataType type) {
        graph.addInput(described(name, type));
        return name;
    }

    void output(String name, DataType type) {
        graph.addOutput(described(name, type));
    }

    String vector(float... numbers) {
        return floats(numbers, numbers.length);
    }

    String floats(float[] numbers, long... shape) {
        ByteBuffer bytes = ByteBuffer.allocate(numbers.length * Float.BYTES).order(ByteOrder.LITTLE_ENDIAN);
        bytes.asFloatBuffer().put(numbers);
        return tensor(DataType.FLOAT, bytes.array(), shape);
    }

    String longs(long... numbers) {
        return copied(TensorProto.newBuilder()
                .setDataType(DataType.INT64_VALUE)
                .addDims(numbers.length)
                .addAllInt64Data(Arrays.stream(numbers).boxed().toList())
                .build());
    }

    String copied(TensorProto tensor) {
        String name = fresh();
        graph.addInitializer(tensor.toBuilder().setName(name));
        return name;
    }

    byte[] model() {
        return ModelProto.newBuilder()
                .setIrVersion(IR_VERSION)
                .addOpsetImport(OperatorSetIdProto.newBuilder().setVersion(OPERATOR_SET))
                .addOpsetImport(OperatorSetIdProto.newBuilder().setDomain(FUSED).setVersion(1))
                .setGraph(graph)
                .build()
                .toByteArray();
    }

    private String tensor(DataType type, byte[] bytes, long... shape) {
        return copied(TensorProto.newBuilder()
                .setDataType(type.getNumber())
                .addAllDims(Arrays.stream(shape).boxed().toList())
                .setRawData(UnsafeByteOperations.unsafeWrap(bytes))
                .build());
    }

    private String fresh() {
        return "value" + values++;
    }

    private static ValueInfoProto.Builder described(String name, DataType type) {
        TypeProto.Tensor.Builder tensor = TypeProto.Tensor.newBuilder().setElemType(type.getNumber());
        return ValueInfoProto.newBuilder()
                .setName(name)
                .setType(TypeProto.newBuilder().setTensorType(tensor));
    }
}
