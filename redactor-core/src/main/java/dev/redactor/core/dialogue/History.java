package dev.redactor.core.dialogue;

import dev.redactor.core.Frames;
import dev.redactor.core.evidence.NumberWords;
import dev.redactor.core.values.SecretType;
import java.util.ArrayDeque;
import java.util.Collections;
import java.util.Deque;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What a call has been through, as the classifier sees it. It keeps no digits. */
public final class History {
    public static final int WORDS = 20;

    private final Deque<String> words = new ArrayDeque<>();
    private final Set<SecretType> values = new LinkedHashSet<>();
    private @Nullable SecretType lastValue;
    private Transaction transaction = Transaction.NONE;
    private int frame;

    public void said(List<String> phrase, int endFrame) {
        frame = endFrame;
        phrase.stream().filter(word -> !NumberWords.contains(word)).forEach(words::add);
        while (words.size() > WORDS) {
            words.remove();
        }
    }

    public void gave(SecretType type) {
        values.add(type);
        lastValue = type;
    }

    public void reported(Transaction result) {
        transaction = result;
    }

    public List<String> words() {
        return List.copyOf(words);
    }

    public Set<SecretType> values() {
        return Collections.unmodifiableSet(values);
    }

    public @Nullable SecretType lastValue() {
        return lastValue;
    }

    public Transaction transaction() {
        return transaction;
    }

    public int seconds() {
        return frame / Frames.ofMs(1000);
    }
}
