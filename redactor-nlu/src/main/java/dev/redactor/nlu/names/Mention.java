package dev.redactor.nlu.names;

/** The words from {@code first} up to, but not including, {@code end}. */
public record Mention(Kind kind, int first, int end) {}
