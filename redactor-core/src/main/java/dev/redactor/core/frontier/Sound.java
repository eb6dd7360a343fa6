package dev.redactor.core.frontier;

/** What a caller frame turned out to hold. */
enum Sound {
    SILENCE,
    WORDS,
    /** Words that may or may not be a number, where nothing suggests a secret: the phrase recogniser decides. */
    DOUBTFUL_WORDS,
    /** Near silence beside such words, which may be their soft edge. */
    FAINT,
    NUMBER,
    KEY,
    /** No evidence came in time. */
    UNKNOWN
}
