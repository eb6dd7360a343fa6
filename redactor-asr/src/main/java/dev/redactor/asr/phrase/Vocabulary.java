package dev.redactor.asr.phrase;

import com.fasterxml.jackson.databind.ObjectMapper;
import dev.redactor.asr.Onnx;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;

/** Moonshine's word pieces.  */
final class Vocabulary {
    private static final char WORD_START = '▁';

    private final Map<Integer, String> texts = new HashMap<>();

    Vocabulary(Path tokenizer) throws IOException {
        byte[] json = Files.readAllBytes(tokenizer);
        try {
            Map<String, Integer> ids = new ObjectMapper()
                    .readerForMapOf(Integer.class)
                    .at("/model/vocab")
                    .readValue(json);
            ids.forEach((piece, id) -> texts.put(id, piece.startsWith("<") ? " " : piece.replace(WORD_START, ' ')));
        } catch (IOException e) {
            throw Onnx.damaged(tokenizer, e);
        }
    }

    String text(int token) {
        return texts.getOrDefault(token, " ");
    }
}
