package dev.redactor.it.benchmark;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** The figures so far. */
final class Table {
    private final List<String> rows = new ArrayList<>();

    void add(String figure, String format, Object... values) {
        rows.add("| " + figure + " | " + String.format(Locale.ROOT, format, values) + " |\n");
    }

    String markdown() {
        return rows.isEmpty() ? "" : "| Figure | Measured |\n|---|---|\n" + String.join("", rows);
    }
}
