package dev.redactor.nlu.names;

import ai.onnxruntime.OrtException;
import dev.redactor.core.BadInputException;
import dev.redactor.nlu.names.WordPieces.Piece;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.Stream;

/** Finds people's names and cities with a BERT-class network. Any number of threads may use it at once. */
public final class NameTagger implements AutoCloseable {
    /** Long text is read in windows about as long as the longer rows in training, with context on each side. */
    private static final int WINDOW_PIECES = 40;

    private static final int CONTEXT_PIECES = 12;
    private static final String MODEL = "model.onnx";

    private final WordPieces vocabulary;
    private final List<Tag> tags;
    private final TaggingNetwork network;

    private NameTagger(WordPieces vocabulary, List<Tag> tags, TaggingNetwork network) {
        this.vocabulary = vocabulary;
        this.tags = tags;
        this.network = network;
    }

    /** {@code folder}, or the folder onnx in it, holds model.onnx, config.json and vocab.txt. */
    public static NameTagger load(Path folder) throws IOException {
        Path model = file(folder, MODEL);
        WordPieces vocabulary = new WordPieces(file(folder, "vocab.txt"));
        List<Tag> tags = Tag.read(file(folder, "config.json"));
        try {
            NameTagger tagger = new NameTagger(vocabulary, tags, new TaggingNetwork(model));
            if (tagger.partsFit()) {
                return tagger;
            }
            tagger.close();
            throw new BadInputException(model + " is not a tagger for the config.json and vocab.txt with it");
        } catch (OrtException e) {
            throw new BadInputException("the model " + model + " is damaged, or too new for this ONNX Runtime", e);
        }
    }

    private static Path file(Path folder, String name) {
        return Stream.of(folder.resolve(name), folder.resolve("onnx").resolve(name))
                .filter(Files::isRegularFile)
                .findFirst()
                .orElseThrow(() -> new BadInputException(
                        folder + " is not a folder with a BERT-class tagger: " + name + " is missing"));
    }

    private boolean partsFit() {
        Piece last = new Piece(vocabulary.size() - 1, 0, true);
        try {
            long[] longest = vocabulary.row(Collections.nCopies(WINDOW_PIECES + 2 * CONTEXT_PIECES, last));
            return network.scores(longest)[0].length == tags.size();
        } catch (OrtException e) {
            return false;
        }
    }

    /** The mentions in order. Words may have capitals and punctuation. Time is linear in the length. */
    public List<Mention> find(List<String> words) {
        List<Piece> pieces = vocabulary.of(words);
        List<Mention> found = new ArrayList<>();
        int at = 0;
        while (at < pieces.size()) {
            int from = Math.max(0, at - CONTEXT_PIECES);
            int to = Math.min(pieces.size(), at + WINDOW_PIECES + CONTEXT_PIECES);
            float[][] scores = scores(pieces.subList(from, to));
            for (int end = to == pieces.size() ? to : to - CONTEXT_PIECES; at < end; at++) {
                if (pieces.get(at).tagged()) {
                    add(found, pieces.get(at).word(), likeliest(scores[at - from + 1]));
                }
            }
        }
        return found;
    }

    private float[][] scores(List<Piece> window) {
        try {
            return network.scores(vocabulary.row(window));
        } catch (OrtException e) {
            throw new IllegalStateException("the name tagger failed", e);
        }
    }

    private Tag likeliest(float[] scores) {
        int best = 0;
        for (int label = 1; label < scores.length; label++) {
            best = scores[label] > scores[best] ? label : best;
        }
        return tags.get(best);
    }

    /** A word such as "to:Maria" has several tags, and the first that names something counts. */
    private static void add(List<Mention> found, int word, Tag tag) {
        Kind kind = tag.kind();
        Mention last = found.isEmpty() ? null : found.get(found.size() - 1);
        if (kind == null || (last != null && last.end() > word)) {
            return;
        }
        if (last != null && last.end() == word && !tag.begins()) {
            found.set(found.size() - 1, new Mention(last.kind(), last.first(), word + 1));
        } else {
            found.add(new Mention(kind, word, word + 1));
        }
    }

    @Override
    public void close() {
        network.close();
    }
}
