package dev.redactor.asr.phrase;

import com.fasterxml.jackson.databind.ObjectMapper;
import dev.redactor.asr.Onnx;
import dev.redactor.core.evidence.NumberWords;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;

/** Moonshine's word pieces. A piece's id is also its rank in byte-pair merging. */
final class Vocabulary {
    private static final char WORD_START = '▁';

    private final Map<String, Integer> ids = new HashMap<>();
    private final Map<Integer, String> texts = new HashMap<>();

    Vocabulary(Path tokenizer) throws IOException {
        byte[] json = Files.readAllBytes(tokenizer);
        try {
            new ObjectMapper().readTree(json).requiredAt("/model/vocab").forEachEntry((piece, id) -> {
                ids.put(piece, id.asInt());
                texts.put(id.asInt(), piece.startsWith("<") ? " " : piece.replace(WORD_START, ' '));
            });
        } catch (IOException | IllegalArgumentException e) {
            throw Onnx.damaged(tokenizer, e);
        }
    }

    String text(int token) {
        return texts.getOrDefault(token, " ");
    }

    /** The words as the model would write them: a sentence, with capitals. */
    List<Integer> tokens(List<String> words) {
        List<String> pieces = new ArrayList<>();
        for (String word : words) {
            boolean capital = pieces.isEmpty() || NumberWords.month(word) > 0;
            pieces.addAll(
                    merged(WORD_START + (capital ? Character.toUpperCase(word.charAt(0)) + word.substring(1) : word)));
        }
        pieces.add(".");
        return pieces.stream().map(piece -> ids.getOrDefault(piece, 0)).toList();
    }

    private List<String> merged(String word) {
        List<String> pieces =
                new ArrayList<>(word.chars().mapToObj(Character::toString).toList());
        while (true) {
            Optional<Integer> first = IntStream.range(1, pieces.size())
                    .boxed()
                    .filter(i -> ids.containsKey(pieces.get(i - 1) + pieces.get(i)))
                    .min(Comparator.comparing(i -> ids.getOrDefault(pieces.get(i - 1) + pieces.get(i), 0)));
            if (first.isEmpty()) {
                return pieces;
            }
            int at = first.get();
            pieces.set(at - 1, pieces.get(at - 1) + pieces.remove(at));
        }
    }
}
