package dev.redactor.asr.phrase;

import ai.onnx.proto.OnnxMl.TensorProto.DataType;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.DoubleUnaryOperator;
import java.util.stream.IntStream;

/**
 * Moonshine's networks, written afresh around the published weights. The published graphs have ten times the nodes and
 * multiply in floats or unsigned bytes.
 */
final class MoonshineGraph {
    /** The encoder takes its samples in rows of this many, the stride of its first convolution. */
    static final int ROW_SAMPLES = 64;

    static final int HEADS = 8;
    static final String SAMPLES = "samples";
    static final String TOKEN = "token";
    static final String POSITION = "position";
    /** The decoder's cache: each input that starts with this has an output without it. */
    static final String PAST = "past ";

    private static final int ROTARY_PAIRS = 16;
    private static final double ROTARY_BASE = 10_000;
    /** About 49 s of audio. */
    private static final int MOST_POSITIONS = 2048;

    private static final float EPSILON = 1e-5f;
    private static final String DECODER = "/model/decoder";
    private static final String EMBEDDING = DECODER + "/embed_tokens/Gather";

    private final GraphWriter graph = new GraphWriter();
    private final String cosines = rotations(Math::cos);
    private final String sines = rotations(Math::sin);
    private final PublishedWeights weights;
    private final String root;
    private final String product;
    private final int width;

    /** The residual stream, and the last block's result that is yet to be added to it. */
    private String stream = "";

    private String pending = "";

    private MoonshineGraph(PublishedWeights weights, String root, String product) {
        this.weights = weights;
        this.root = root;
        this.product = product;
        width = weights.vector(root + "/layers.0/input_layernorm/Mul").length;
    }

    /** From samples to the keys and values that each of the decoder's layers attends to. */
    static byte[] encoder(PublishedWeights encoder, PublishedWeights decoder) {
        return new MoonshineGraph(encoder, "", "/MatMul").encode(decoder);
    }

    /** From one token to the likeliest next. */
    static byte[] decoder(PublishedWeights decoder) {
        return new MoonshineGraph(decoder, DECODER, "/MatMul_quant").decode();
    }

    private byte[] encode(PublishedWeights decoder) {
        stream = convolved(graph.input(SAMPLES, DataType.FLOAT));
        for (String layer : layers(weights, root)) {
            attendToItself(layer, graph.longs(0), false);
            String wide = graph.linear(
                    normed(layer + "post_attention_layernorm"), matrix(layer + "mlp/fc1"), bias(layer + "mlp/fc1"));
            pending = graph.linear(gelu(wide), matrix(layer + "mlp/fc2"), bias(layer + "mlp/fc2"));
        }
        String encoded = normed("/layer_norm");
        for (String layer : layers(decoder, DECODER)) {
            for (String part : List.of("encoder_attn/k_proj", "encoder_attn/v_proj")) {
                String rows = graph.linear(encoded, decoder.matrix(layer + part + "/MatMul_quant"));
                String heads = graph.node("Reshape", rows, graph.longs(1, -1, HEADS, width / HEADS))
                        .out();
                graph.output(
                        graph.node("Transpose", heads)
                                .withList("perm", List.of(0L, 2L, 1L, 3L))
                                .out(layer + part),
                        DataType.FLOAT);
            }
        }
        return graph.model();
    }

    private byte[] decode() {
        String bytes = graph.node("Gather", graph.copied(weights.of(EMBEDDING)), graph.input(TOKEN, DataType.INT64))
                .out();
        stream = graph.node(
                        "DequantizeLinear",
                        bytes,
                        graph.copied(weights.scaleOf(EMBEDDING)),
                        graph.copied(weights.zeroOf(EMBEDDING)))
                .out();
        String position = graph.input(POSITION, DataType.INT64);
        for (String layer : layers(weights, root)) {
            attendToItself(layer, position, true);
            String query =
                    graph.linear(normed(layer + "post_attention_layernorm"), matrix(layer + "encoder_attn/q_proj"));
            String keys = graph.input(layer + "encoder_attn/k_proj", DataType.FLOAT);
            String values = graph.input(layer + "encoder_attn/v_proj", DataType.FLOAT);
            pending = graph.linear(attention(query, keys, values).out(), matrix(layer + "encoder_attn/dense"));
            GraphWriter.Node halves = split(graph.linear(
                    normed(layer + "final_layernorm"), matrix(layer + "mlp/up_proj"), bias(layer + "mlp/up_proj")));
            String gated = graph.node(
                            "Mul",
                            halves.out(),
                            graph.fused("QuickGelu", halves.out())
                                    .withFloat("alpha", 1)
                                    .out())
                    .out();
            pending = graph.linear(gated, matrix(layer + "mlp/down_proj"), bias(layer + "mlp/down_proj"));
        }
        int[] written = Shortlist.of(weights.matrix(EMBEDDING));
        String logits = graph.linear(normed(root + "/norm"), weights.transposed(EMBEDDING, written));
        String best = graph.node("ArgMax", logits)
                .with("axis", -1)
                .with("keepdims", 0)
                .out();
        String ids = graph.longs(Arrays.stream(written).asLongStream().toArray());
        graph.output(graph.node("Gather", ids, best).out("next " + TOKEN), DataType.INT64);
        return graph.model();
    }

    /** The convolutions, as products, since ONNX Runtime has no fast integer convolution. */
    private String convolved(String samples) {
        String filtered = graph.exactLinear(windows(samples, 2, 1), weights.kernel("/conv1/Conv", 2 * ROW_SAMPLES));
        String flat = graph.node("Reshape", graph.node("Tanh", filtered).out(), graph.longs(1, 1, -1))
                .out();
        String normal = graph.node("InstanceNormalization", flat, graph.vector(1), graph.vector(0))
                .out();
        String rows = graph.node("Reshape", normal, graph.longs(1, -1, width)).out();
        rows = graph.node("Mul", rows, graph.vector(weights.vector("/groupnorm/Mul")))
                .out();
        rows = graph.node("Add", rows, graph.vector(weights.vector("/groupnorm/Add")))
                .out();
        rows = gelu(graph.linear(
                windows(rows, 7, 3), weights.kernel("/conv2/Conv", 7), graph.vector(weights.named("conv2.bias"))));
        // These rows have outliers: in integers they cost half as many word errors again.
        rows = graph.exactLinear(windows(rows, 3, 2), weights.kernel("/conv3/Conv", 3));
        return gelu(graph.node("Add", rows, graph.vector(weights.named("conv3.bias")))
                .out());
    }

    private String windows(String rows, int taps, int stride) {
        String[] shifted = new String[taps];
        Arrays.setAll(shifted, tap -> graph.node(
                        "Slice",
                        rows,
                        graph.longs(tap),
                        graph.longs(tap + 1 < taps ? tap + 1 - taps : Integer.MAX_VALUE),
                        graph.longs(1),
                        graph.longs(stride))
                .out());
        return graph.node("Concat", shifted).with("axis", -1).out();
    }

    private void attendToItself(String layer, String position, boolean cached) {
        String rows = normed(layer + "input_layernorm");
        String both = graph.linear(rows, matrix(layer + "self_attn/q_proj").beside(matrix(layer + "self_attn/k_proj")));
        GraphWriter.Node rotated = split(graph.fused("RotaryEmbedding", both, position, cosines, sines)
                .with("interleaved", 1)
                .with("num_heads", 2 * HEADS)
                .with("rotary_embedding_dim", 2 * ROTARY_PAIRS)
                .out());
        List<String> inputs = new ArrayList<>(List.of(
                rotated.out(), rotated.out(), graph.linear(rows, matrix(layer + "self_attn/v_proj")), "", "", ""));
        List<String> caches = cached ? List.of(layer + "keys", layer + "values") : List.of();
        caches.forEach(cache -> inputs.add(graph.input(PAST + cache, DataType.FLOAT)));
        GraphWriter.Node attention = attention(inputs.toArray(String[]::new));
        pending = graph.linear(attention.out(), matrix(layer + "self_attn/dense"));
        caches.forEach(cache -> graph.output(attention.out(cache), DataType.FLOAT));
    }

    private GraphWriter.Node attention(String... inputs) {
        return graph.fused("MultiHeadAttention", inputs).with("num_heads", HEADS);
    }

    private String normed(String name) {
        stream = pending.isEmpty() ? stream : graph.node("Add", stream, pending).out();
        return graph.node("LayerNormalization", stream, graph.vector(weights.vector(name + "/Mul")))
                .withFloat("epsilon", EPSILON)
                .out();
    }

    private GraphWriter.Node split(String rows) {
        return graph.node("Split", rows).with("axis", -1);
    }

    private String gelu(String rows) {
        return graph.fused("FastGelu", rows).out();
    }

    private Matrix matrix(String name) {
        return weights.matrix(name + product);
    }

    private String bias(String name) {
        return graph.vector(weights.vector(name + "/Add"));
    }

    private String rotations(DoubleUnaryOperator part) {
        float[] table = new float[MOST_POSITIONS * ROTARY_PAIRS];
        for (int pair = 0; pair < ROTARY_PAIRS; pair++) {
            double speed = Math.pow(ROTARY_BASE, -(double) pair / ROTARY_PAIRS);
            for (int position = 0; position < MOST_POSITIONS; position++) {
                table[position * ROTARY_PAIRS + pair] = (float) part.applyAsDouble(position * speed);
            }
        }
        return graph.floats(table, MOST_POSITIONS, ROTARY_PAIRS);
    }

    private static List<String> layers(PublishedWeights weights, String root) {
        return IntStream.iterate(0, layer -> layer + 1)
                .mapToObj(layer -> root + "/layers." + layer + "/")
                .takeWhile(layer -> weights.has(layer + "input_layernorm/Mul"))
                .toList();
    }
}
