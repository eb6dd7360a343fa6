package dev.redactor.core.values;

/**
 * A value for the payment system.
 *
 * @param ok whether it is safe to charge
 */
public record Capture(SecretType type, Secret value, boolean ok, double confidence, Via via) {
    public String status() {
        return ok ? "ok" : "uncertain";
    }

    public enum Via {
        SPEECH,
        KEYPAD
    }
}
