package dev.redactor.asr.phrase;

import ai.onnx.proto.OnnxMl.AttributeProto;
import ai.onnx.proto.OnnxMl.GraphProto;
import ai.onnx.proto.OnnxMl.ModelProto;
import ai.onnx.proto.OnnxMl.NodeProto;
import ai.onnx.proto.OnnxMl.TensorProto;
import ai.onnxruntime.OrtSession;
import com.google.protobuf.InvalidProtocolBufferException;
import dev.redactor.asr.Onnx;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * Moonshine's published decoder turns its whole output matrix into floats for every token, which is most of its cost.
 * This has it multiply in integers instead.
 */
final class IntegerOutputLayer {
    private static final String LOGITS = "logits";

    private IntegerOutputLayer() {}

    static OrtSession open(Path decoder) throws IOException {
        try {
            ModelProto.Builder model = ModelProto.parseFrom(Files.readAllBytes(decoder)).toBuilder();
            for (NodeProto.Builder node : model.getGraphBuilder().getNodeBuilderList()) {
                node.getAttributeBuilderList().stream()
                        .filter(AttributeProto.Builder::hasG)
                        .forEach(branch -> rewrite(branch.getGBuilder()));
            }
            return Onnx.open(decoder, model.build().toByteArray());
        } catch (InvalidProtocolBufferException e) {
            throw Onnx.damaged(decoder, e);
        }
    }

    private static void rewrite(GraphProto.Builder branch) {
        List<NodeProto> nodes = new ArrayList<>(branch.getNodeList());
        Optional<NodeProto> product = source(nodes, LOGITS, "MatMul");
        Optional<NodeProto> weights = product.flatMap(node -> source(nodes, node.getInput(1), "DequantizeLinear"));
        if (weights.isEmpty()) {
            return;
        }
        nodes.removeAll(List.of(product.get(), weights.get()));
        AttributeProto.Builder toFloat = AttributeProto.newBuilder()
                .setName("to")
                .setType(AttributeProto.AttributeType.INT)
                .setI(TensorProto.DataType.FLOAT_VALUE);
        List<String> factors = List.of(
                "hidden",
                weights.get().getInput(0),
                "hidden_zero",
                weights.get().getInput(2));
        branch.clearNode()
                .addAllNode(nodes)
                .addNode(node(
                        "DynamicQuantizeLinear",
                        List.of(product.get().getInput(0)),
                        "hidden",
                        "hidden_scale",
                        "hidden_zero"))
                .addNode(node("MatMulInteger", factors, "integer_logits"))
                .addNode(node("Cast", List.of("integer_logits"), "unscaled_logits")
                        .addAttribute(toFloat))
                .addNode(node("Mul", List.of("hidden_scale", weights.get().getInput(1)), "logit_scale"))
                .addNode(node("Mul", List.of("unscaled_logits", "logit_scale"), LOGITS));
    }

    private static Optional<NodeProto> source(List<NodeProto> nodes, String value, String operator) {
        return nodes.stream()
                .filter(node -> node.getOpType().equals(operator)
                        && node.getOutputList().contains(value))
                .findFirst();
    }

    private static NodeProto.Builder node(String operator, List<String> inputs, String... outputs) {
        return NodeProto.newBuilder().setOpType(operator).addAllInput(inputs).addAllOutput(List.of(outputs));
    }
}
