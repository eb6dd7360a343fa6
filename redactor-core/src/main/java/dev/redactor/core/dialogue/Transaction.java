package dev.redactor.core.dialogue;

/** What the payment system last reported. */
public enum Transaction {
    NONE,
    APPROVED,
    DECLINED
}
