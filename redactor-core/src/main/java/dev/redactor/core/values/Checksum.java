package dev.redactor.core.values;

/** The rule that ties a value's digits together. */
public enum Checksum {
    NONE,
    LUHN,
    ROUTING,
    MOD11,
    MOD97
}
