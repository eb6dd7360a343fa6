package dev.redactor.core.values;

/** A value as read from what the caller has said so far. */
public record SpokenValue(SecretType type, Secret digits, Form form, double confidence) {
    public enum Form {
        /** Too short for its type. */
        UNFINISHED,
        /** Long enough, but it fails its type's rules. */
        INVALID,
        /** Valid, but its type allows more digits. */
        OPEN_LENGTH,
        COMPLETE
    }
}
