package dev.redactor.core.frontier;

/** What a caller frame turned out to hold. */
enum Sound {
    SILENCE,
    WORDS,
    NUMBER,
    KEY,
    /** No evidence came in time. */
    UNKNOWN
}
