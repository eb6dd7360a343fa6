package dev.redactor.core.values;

/** Digits that must never be printed. Only {@link #reveal} gives them up. */
public final class Secret {
    private final String digits;

    public Secret(String digits) {
        this.digits = digits;
    }

    public String reveal() {
        return digits;
    }

    public int length() {
        return digits.length();
    }

    @Override
    public String toString() {
        return "[secret]";
    }
}
