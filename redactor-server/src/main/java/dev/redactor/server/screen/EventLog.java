package dev.redactor.server.screen;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * What a screen needs to catch up: the last event on each subject, and the latest history. Screens read it at their own
 * pace, so its writer never waits for one.
 */
public final class EventLog {
    /** Some five minutes of talk. */
    static final int MOST_HISTORY = 200;

    public record Entry(long id, ScreenEvent event) {}

    private final List<Entry> entries = new ArrayList<>();
    private int history;
    private volatile long lastId;

    /** In the order in which they happened. */
    public List<Entry> after(long id) {
        if (id >= lastId) {
            return List.of();
        }
        synchronized (this) {
            return entries.stream().filter(entry -> entry.id() > id).toList();
        }
    }

    <T> List<T> ofKind(Class<T> kind) {
        return after(0).stream()
                .map(Entry::event)
                .filter(kind::isInstance)
                .map(kind::cast)
                .toList();
    }

    public long lastId() {
        return lastId;
    }

    /** Says whether it replaced an event. */
    synchronized boolean add(ScreenEvent event) {
        String subject = event.subject();
        boolean replaces = subject != null && removeOldest(subject);
        if (subject == null && ++history > MOST_HISTORY) {
            removeOldest(null);
            history--;
        }
        Entry entry = new Entry(lastId + 1, event);
        entries.add(entry);
        lastId = entry.id();
        return replaces;
    }

    private boolean removeOldest(@Nullable String subject) {
        for (int i = 0; i < entries.size(); i++) {
            if (Objects.equals(entries.get(i).event().subject(), subject)) {
                entries.remove(i);
                return true;
            }
        }
        return false;
    }
}
