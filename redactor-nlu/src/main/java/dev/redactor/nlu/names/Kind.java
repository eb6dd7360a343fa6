package dev.redactor.nlu.names;

/** What a {@link Mention} names. */
public enum Kind {
    PERSON,
    CITY
}
