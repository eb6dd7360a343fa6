package dev.redactor.asr.phrase;

import static org.assertj.core.api.Assertions.assertThat;

import ai.onnx.proto.OnnxMl.ModelProto;
import ai.onnx.proto.OnnxMl.TensorProto.DataType;
import ai.onnx.proto.OnnxMl.TensorShapeProto;
import ai.onnx.proto.OnnxMl.ValueInfoProto;
import dev.redactor.asr.acoustic.AcousticModel;
import dev.redactor.asr.acoustic.NetworkBatch;
import dev.redactor.asr.acoustic.NetworkStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A site's folder keeps the streaming model that it was made with, whose caches may differ from the shipped one's. */
class CacheShapesTest {
    private static final int HEAD_WIDTH = 64;

    @ParameterizedTest
    @CsvSource({"8, 6", "4, 1"})
    void eachStreamGetsBackTheRowsThatItsStepsGave(int caches, int heads, @TempDir Path folder) throws Exception {
        AcousticModel model = new AcousticModel(Files.write(folder.resolve("streaming.onnx"), counter(caches, heads)));
        NetworkStream early = new NetworkStream(model);
        NetworkStream late = new NetworkStream(model);

        try (NetworkBatch network = new NetworkBatch(model)) {
            network.step(List.of(early));
            network.step(List.of(late, early));
            network.step(List.of(early, late));
        }

        assertThat(IntStream.range(0, 3).mapToObj(early::numberProbability))
                .containsExactly(1f * heads * HEAD_WIDTH, 2f * heads * HEAD_WIDTH, 0f);
        assertThat(IntStream.range(0, 3).mapToObj(late::numberProbability))
                .containsExactly(1f * heads * HEAD_WIDTH, 0f, 0f);
    }

    /** Its new rows are one more than each cache's first, and its "numbers" are the sums of the last cache's rows. */
    private static byte[] counter(int caches, int heads) throws Exception {
        GraphWriter graph = new GraphWriter();
        String power = graph.input("power", DataType.FLOAT);
        graph.input("position", DataType.INT64);
        graph.input("unseen", DataType.FLOAT);
        String memory = graph.input("memory", DataType.FLOAT);
        String[] names = IntStream.range(0, caches)
                .mapToObj(cache -> graph.input("cache" + cache, DataType.FLOAT))
                .toArray(String[]::new);
        String all = graph.node("Concat", names).with("axis", 1).out();
        String firstRows = graph.node("Slice", all, graph.longs(0), graph.longs(1), graph.longs(2))
                .out();
        List.of(
                        graph.node(
                                        "Slice",
                                        power,
                                        graph.longs(0, 0),
                                        graph.longs(2, AcousticModel.STATES),
                                        graph.longs(1, 2))
                                .out("phones"),
                        graph.node("ReduceSum", names[caches - 1], graph.longs(1, 3))
                                .with("keepdims", 0)
                                .out("numbers"),
                        graph.node("Identity", memory).out("next_memory"),
                        graph.node("Add", firstRows, graph.vector(1)).out("new_rows"))
                .forEach(output -> graph.output(output, DataType.FLOAT));

        ModelProto.Builder model = ModelProto.parseFrom(graph.model()).toBuilder();
        Map.of("format", "1", "log_priors", "0 ".repeat(AcousticModel.STATES))
                .forEach((key, value) ->
                        model.addMetadataPropsBuilder().setKey(key).setValue(value));
        for (ValueInfoProto.Builder input : model.getGraphBuilder().getInputBuilderList()) {
            if (input.getName().startsWith("cache")) {
                TensorShapeProto.Builder shape =
                        input.getTypeBuilder().getTensorTypeBuilder().getShapeBuilder();
                shape.addDimBuilder().setDimParam("batch");
                List.of(heads, 20, HEAD_WIDTH)
                        .forEach(size -> shape.addDimBuilder().setDimValue(size));
            }
        }
        return model.build().toByteArray();
    }
}
