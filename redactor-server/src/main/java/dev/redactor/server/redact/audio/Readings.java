package dev.redactor.server.redact.audio;

import dev.redactor.asr.phrase.PhraseAudio;
import dev.redactor.core.BadInputException;
import dev.redactor.core.evidence.PhraseReading;
import dev.redactor.core.evidence.PhraseRequest;
import dev.redactor.core.stored.Passage;
import dev.redactor.core.stored.PhraseGroup;
import dev.redactor.core.stored.StreamedPhrase;
import dev.redactor.server.pipeline.Models;
import java.nio.FloatBuffer;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.PriorityQueue;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.function.Consumer;
import java.util.function.Function;

/**
 * Has one recording's phrases read in batches on other threads, so that even a single file uses several cores, and
 * hands them on in the order in which they began.
 */
final class Readings {
    private static final int PHRASES_A_BATCH = 16;
    /** Reading takes a few times as long as streaming, so no more batches than this are ever of use at once. */
    private static final int MOST_BATCHES = 4;

    /** No phrase of a later batch begins before {@code settled}. */
    private record Batch(PhraseGroup phrases, CompletableFuture<List<PhraseReading>> readings, int settled) {}

    private final Models models;
    private final Executor readers;
    private final Consumer<Passage> passages;
    private final List<StreamedPhrase> phrases = new ArrayList<>();
    private final Map<PhraseRequest, float[]> audio = new HashMap<>();
    private final Queue<Batch> batches = new ArrayDeque<>();
    private final Queue<Passage> read = new PriorityQueue<>(Comparator.comparingInt(Passage::start));

    Readings(Models models, Executor readers, Consumer<Passage> passages) {
        this.models = models;
        this.readers = readers;
        this.passages = passages;
    }

    void add(StreamedPhrase phrase, Function<PhraseRequest, float[]> samples) {
        phrases.add(phrase);
        phrase.requests().forEach(request -> audio.put(request, samples.apply(request)));
    }

    /** No phrase that is still to be added begins before this frame. */
    void settled(int frame) {
        if (phrases.size() >= PHRASES_A_BATCH) {
            send(frame);
            handOn(MOST_BATCHES);
        }
    }

    void finish() {
        send(Integer.MAX_VALUE);
        handOn(0);
    }

    private void send(int settled) {
        PhraseGroup group = new PhraseGroup(phrases);
        List<PhraseAudio> batch = group.clips().stream().map(this::joined).toList();
        batches.add(new Batch(
                group,
                CompletableFuture.supplyAsync(
                        () -> batch.stream().map(models::read).toList(), readers),
                settled));
        phrases.clear();
        audio.clear();
    }

    private PhraseAudio joined(List<PhraseRequest> clip) {
        List<float[]> pieces = clip.stream()
                .map(request -> Objects.requireNonNull(audio.get(request)))
                .toList();
        FloatBuffer samples = FloatBuffer.allocate(
                pieces.stream().mapToInt(piece -> piece.length).sum());
        pieces.forEach(samples::put);
        return new PhraseAudio(samples.array(), List.of());
    }

    private void handOn(int batchesLeft) {
        while (batches.size() > batchesLeft) {
            Batch batch = batches.remove();
            List<PhraseReading> readings = batch.readings().join();
            if (readings.stream().anyMatch(reading -> reading.status() == PhraseReading.Status.FAILED)) {
                throw new BadInputException("the phrase recogniser failed on it");
            }
            read.addAll(batch.phrases().read(readings));
            while (!read.isEmpty() && read.element().start() < batch.settled()) {
                passages.accept(read.remove());
            }
        }
    }
}
