package dev.redactor.core.stored;

import dev.redactor.core.Side;
import dev.redactor.core.evidence.PhraseReading;
import dev.redactor.core.evidence.PhraseRequest;
import dev.redactor.core.evidence.Word;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Phrases that are read together. Each speaker's pieces are joined into clips of a few seconds, because the phrase
 * recogniser does much better with some context, and often returns nothing for a word or two.
 */
public final class PhraseGroup {
    private static final int CLIP = PhraseRequest.MAX_FRAMES;

    private final List<StreamedPhrase> phrases;
    private final List<List<StreamedPhrase.Piece>> clips = new ArrayList<>();

    public PhraseGroup(List<StreamedPhrase> phrases) {
        this.phrases = List.copyOf(phrases);
        for (Side side : Side.values()) {
            int frames = CLIP;
            for (StreamedPhrase phrase : phrases) {
                for (StreamedPhrase.Piece piece : phrase.unread()) {
                    if (piece.audio().side() != side) {
                        continue;
                    }
                    int length = piece.audio().end() - piece.audio().start();
                    if (frames + length > CLIP) {
                        clips.add(new ArrayList<>());
                        frames = 0;
                    }
                    clips.get(clips.size() - 1).add(piece);
                    frames += length;
                }
            }
        }
    }

    /** For each reading that is wanted, the audio to join. */
    public List<List<PhraseRequest>> clips() {
        return clips.stream()
                .map(clip -> clip.stream().map(StreamedPhrase.Piece::audio).toList())
                .toList();
    }

    /** Takes one reading for each clip. */
    public List<Passage> read(List<PhraseReading> readings) {
        Map<StreamedPhrase.Piece, List<String>> words = new HashMap<>();
        for (int i = 0; i < clips.size(); i++) {
            List<StreamedPhrase.Piece> clip = clips.get(i);
            clip.forEach(piece -> words.put(piece, new ArrayList<>()));
            List<Token> heard =
                    clip.stream().flatMap(piece -> piece.heard().stream()).toList();
            int at = 0;
            for (Word word : Alignment.timed(readings.get(i).words(), heard)) {
                // The first piece that reaches the word's middle, which may lie in the pause before it.
                while (at + 1 < clip.size()
                        && word.middle() >= clip.get(at).audio().end()) {
                    at++;
                }
                words.getOrDefault(clip.get(at), List.of()).add(word.text());
            }
        }
        return phrases.stream()
                .map(phrase -> phrase.read(piece -> words.getOrDefault(piece, List.of())))
                .toList();
    }
}
