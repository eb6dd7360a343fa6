package dev.redactor.it.benchmark;

import ai.onnxruntime.OrtException;
import dev.redactor.asr.phrase.PhraseModelFiles;
import dev.redactor.asr.phrase.StockMoonshine;
import dev.redactor.core.Frames;
import dev.redactor.core.Side;
import dev.redactor.core.evidence.Text;
import dev.redactor.server.evaluate.Truth;
import dev.redactor.server.pipeline.Models;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** What it costs to read every phrase of both channels. The labels say where the phrases are, at no cost. */
final class MoonshineAlone {
    /** A pause this long ends a phrase. */
    private static final int PAUSE_FRAMES = Frames.ofMs(500);
    /** Kept on each side of a phrase. */
    private static final int MARGIN_FRAMES = Frames.ofMs(160);

    private record Span(int first, int end) {}

    private MoonshineAlone() {}

    static void measure(List<LabelledCall> calls, Table table) throws IOException, OrtException {
        Map<Path, Long> cpuNanos = new HashMap<>();
        int words = 0;
        Path model = PhraseModelFiles.fetch(PhraseModelFiles.HUB, Models.cache(), System.err::println);
        try (StockMoonshine moonshine = new StockMoonshine(model)) {
            moonshine.read(new float[Frames.RATE]);
            for (LabelledCall call : calls) {
                // A recording that comes again costs the same again.
                if (!cpuNanos.containsKey(call.file())) {
                    List<float[]> phrases = phrases(call);
                    long before = ManagementFactory.getThreadMXBean().getCurrentThreadCpuTime();
                    for (float[] phrase : phrases) {
                        words += Text.words(moonshine.read(phrase)).size();
                    }
                    cpuNanos.put(
                            call.file(), ManagementFactory.getThreadMXBean().getCurrentThreadCpuTime() - before);
                }
            }
        }
        System.err.printf("Moonshine read %d words in %d recordings%n", words, cpuNanos.size());
        double cpuSeconds =
                calls.stream().mapToLong(call -> cpuNanos.get(call.file())).sum() / 1e9;
        table.add("Moonshine tiny alone: calls per core", "%.1f", LabelledCall.seconds(calls) / cpuSeconds);
    }

    private static List<float[]> phrases(LabelledCall call) {
        List<float[]> phrases = new ArrayList<>();
        for (Side side : Side.values()) {
            for (Span span : spans(call, side)) {
                int first = Math.max(0, span.first() - MARGIN_FRAMES);
                int end = Math.min(call.frames().size(), span.end() + MARGIN_FRAMES);
                if (first < end) {
                    float[] samples = new float[(end - first) * Frames.SAMPLES];
                    for (int i = 0; i < samples.length; i++) {
                        samples[i] =
                                call.frames().get(first + i / Frames.SAMPLES).of(side)[i % Frames.SAMPLES];
                    }
                    phrases.add(samples);
                }
            }
        }
        return phrases;
    }

    private static List<Span> spans(LabelledCall call, Side side) {
        List<Span> spans = new ArrayList<>();
        call.truth().words().stream()
                .filter(word -> word.side() == side && !call.isKeyed(word))
                .sorted(Comparator.comparingDouble(Truth.Said::start))
                .forEachOrdered(word -> {
                    int last = spans.size() - 1;
                    boolean goesOn =
                            last >= 0 && word.firstFrame() - spans.get(last).end() < PAUSE_FRAMES;
                    spans.add(new Span(goesOn ? spans.remove(last).first() : word.firstFrame(), word.endFrame()));
                });
        return spans;
    }
}
