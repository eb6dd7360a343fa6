package dev.redactor.core.stored;

import dev.redactor.core.CallerFrame;
import dev.redactor.core.Frames;
import dev.redactor.core.Side;
import dev.redactor.core.evidence.EvidenceSink;
import dev.redactor.core.evidence.NumberWords;
import dev.redactor.core.evidence.PhraseRequest;
import dev.redactor.core.evidence.Utterance;
import dev.redactor.core.evidence.Word;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Gathers what the streaming recogniser and the keypad detector find on one channel into phrases. */
public final class PhraseCutter implements EvidenceSink {
    /** No phrase begins longer ago than this when it is handed on. */
    public static final int MEMORY = Frames.ofMs(40_000);
    /** A pause this long ends a phrase. */
    private static final int PAUSE = Frames.ofMs(600);
    /** A key's tone begins before it is recognised, and rings on. */
    private static final int KEY_MARGIN = Frames.ofMs(80);

    private static final float DIGIT_BEGUN = 0.5f;
    private static final int NEVER = Integer.MAX_VALUE;

    private final @Nullable Side speaker;
    private final Consumer<StreamedPhrase> phrases;
    private final float[] numberProbabilities = new float[MEMORY];
    private final boolean[] keyDown = new boolean[MEMORY];
    private final List<Word> words = new ArrayList<>();
    private final List<Word> keys = new ArrayList<>();
    private int pushed;
    private int examined;
    private int utteranceStart = NEVER;
    private int lastEnd;

    public PhraseCutter(@Nullable Side speaker, Consumer<StreamedPhrase> phrases) {
        this.speaker = speaker;
        this.phrases = phrases;
    }

    /** Each frame comes here before the recogniser hears it. */
    public void push(CallerFrame frame) {
        numberProbabilities[pushed % MEMORY] = 0;
        keyDown[pushed % MEMORY] = frame.keyDown();
        int last = keys.size() - 1;
        if (frame.pressed() != CallerFrame.NO_KEY) {
            keys.add(new Word(String.valueOf(frame.pressed()), Math.max(0, pushed - KEY_MARGIN), pushed + 1, 1));
        } else if (frame.keyDown() && last >= 0) {
            keys.set(last, new Word(keys.get(last).text(), keys.get(last).start(), pushed + 1, 1));
        }
        pushed++;
    }

    /** No phrase that is still to come begins before this frame. */
    public int settled() {
        return Math.min(Math.min(examined - KEY_MARGIN, utteranceStart), Math.min(start(words), start(keys)));
    }

    @Override
    public void examined(Side side, int frame, boolean speech) {
        examined = frame + 1;
        utteranceStart = speech ? Math.min(utteranceStart, frame) : utteranceStart;
        if (!words.isEmpty() && Math.min(frame, utteranceStart) - end(words) >= PAUSE) {
            cut(words.size(), NEVER);
        }
        if (!keys.isEmpty() && frame - keys.get(0).end() >= PAUSE) {
            phrases.accept(StreamedPhrase.keyed(speaker, keys.remove(0)));
        }
    }

    @Override
    public void missed(Side side, int frame) {
        throw new IllegalStateException("a recording waits for the recogniser, so no frame can be missed");
    }

    @Override
    public void numberProbability(int frame, float probability) {
        numberProbabilities[frame % MEMORY] = probability;
    }

    @Override
    public void partial(Side side, List<Word> soFar) {
        // Only finished utterances matter here.
    }

    @Override
    public void utterance(Side side, Utterance utterance) {
        utteranceStart = NEVER;
        utterance.best().stream()
                .filter(word -> !keyDown[word.middle() % MEMORY])
                .forEach(words::add);
        while (words.size() > 1 && end(words) - start(words) > PhraseRequest.MAX_FRAMES) {
            int count = widestPause();
            cut(count, words.get(count).start());
        }
    }

    /** The call is over. */
    public void finish() {
        if (!words.isEmpty()) {
            cut(words.size(), NEVER);
        }
        keys.forEach(key -> phrases.accept(StreamedPhrase.keyed(speaker, key)));
        keys.clear();
    }

    /** How many words come before the best place to cut a phrase that is too long. */
    private int widestPause() {
        return IntStream.range(1, words.size())
                .filter(i -> i == 1 || words.get(i - 1).end() - start(words) <= PhraseRequest.MAX_FRAMES)
                .boxed()
                .max(Comparator.<Integer>comparingInt(
                                i -> words.get(i).start() - words.get(i - 1).end())
                        .thenComparingInt(i -> i))
                .orElseThrow();
    }

    private void cut(int count, int nextStart) {
        List<Word> phrase = words.subList(0, count);
        for (int i = 1; i < count; i++) {
            widenDigit(phrase, i);
        }
        List<Token> tokens = phrase.stream()
                .map(word -> new Token(word, Token.Kind.READ, numberProbability(word)))
                .toList();
        phrases.accept(StreamedPhrase.spoken(speaker, tokens, lastEnd, nextStart));
        lastEnd = end(phrase);
        phrase.clear();
    }

    /** Where a word runs into a number, the number head often hears the digit begin before the decoder does. */
    private void widenDigit(List<Word> phrase, int index) {
        Word before = phrase.get(index - 1);
        Word digit = phrase.get(index);
        if (NumberWords.contains(before.text()) || !NumberWords.contains(digit.text())) {
            return;
        }
        int start = digit.start();
        while (start > before.middle() + 1 && numberProbabilities[(start - 1) % MEMORY] > DIGIT_BEGUN) {
            start--;
        }
        phrase.set(
                index - 1, new Word(before.text(), before.start(), Math.min(before.end(), start), before.confidence()));
        phrase.set(index, new Word(digit.text(), start, digit.end(), digit.confidence()));
    }

    private float numberProbability(Word word) {
        return (float) IntStream.range(word.start(), word.end())
                .mapToDouble(frame -> numberProbabilities[frame % MEMORY])
                .average()
                .orElse(0);
    }

    private static int start(List<Word> words) {
        return words.isEmpty() ? NEVER : words.get(0).start();
    }

    private static int end(List<Word> words) {
        return words.get(words.size() - 1).end();
    }
}
