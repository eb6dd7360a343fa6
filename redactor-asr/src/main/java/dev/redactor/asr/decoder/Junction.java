package dev.redactor.asr.decoder;

import dev.redactor.core.evidence.Word;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A node of the word lattice: a frame and a language-model state at which one or more words end. */
final class Junction {
    /** A word from {@code from} to here; {@code score} is that of the best whole path through it. */
    record Arc(Junction from, Lexicon.Entry word, float score, float misfit) {}

    final int frame;
    final int state;
    /** The score of the likeliest sound in every frame so far, which no path can beat. */
    final float ceiling;

    final List<Arc> arcs = new ArrayList<>(2);

    @Nullable
    Arc best;

    private @Nullable List<Word> bestWords;

    Junction(int frame, int state, float ceiling) {
        this.ceiling = ceiling;
        this.frame = frame;
        this.state = state;
    }

    float score() {
        return best == null ? 0 : best.score();
    }

    void add(Arc arc) {
        arcs.add(arc);
        if (best == null || arc.score() > best.score()) {
            best = arc;
        }
    }

    Word wordOf(Arc arc) {
        return new Word(arc.word().text(), arc.from().frame, frame, 0, arc.misfit());
    }

    List<Word> bestWords() {
        if (bestWords == null) {
            bestWords = traceBack();
        }
        return bestWords;
    }

    private List<Word> traceBack() {
        List<Word> words = new ArrayList<>();
        for (Junction at = this; at.best != null; at = at.best.from()) {
            if (!at.best.word().isSilence()) {
                words.add(at.wordOf(at.best));
            }
        }
        Collections.reverse(words);
        return words;
    }
}
