package dev.redactor.core;

public enum Side {
    CALLER,
    AGENT;

    public Side other() {
        return this == CALLER ? AGENT : CALLER;
    }
}
