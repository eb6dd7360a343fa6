package dev.redactor.server.live;

import dev.redactor.core.dialogue.Transaction;
import dev.redactor.core.values.Capture;
import dev.redactor.core.values.SecretType;
import dev.redactor.server.webhook.CallLabel;
import java.time.Instant;
import java.util.Locale;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The audit log: that a value was captured and what became of it, never what it was. */
public final class Audit {
    public static final String LOGGER = "audit";

    private static final Logger LOG = LoggerFactory.getLogger(LOGGER);

    private Audit() {}

    static void captured(CallLabel call, Capture capture) {
        record(call, "captured type=" + capture.type().label() + " status=" + capture.status());
    }

    static void posted(CallLabel call, Capture capture, boolean delivered) {
        record(
                call,
                (delivered ? "delivered" : "lost") + " type=" + capture.type().label());
    }

    static void maskedByHand(CallLabel call, boolean on) {
        record(call, on ? "masked" : "unmasked");
    }

    static void maskedFromScreen(CallLabel call, boolean on) {
        record(call, "screen mask=" + (on ? "on" : "off"));
    }

    static void expected(CallLabel call, SecretType type) {
        record(call, "screen expects=" + type.label());
    }

    static void tokenMade(CallLabel call, Instant expires) {
        record(call, "token expires=" + expires);
    }

    static void reported(CallLabel call, Transaction result) {
        record(call, "transaction result=" + result.name().toLowerCase(Locale.ROOT));
    }

    /** The Call-ID is a stranger's text, so it comes last, where it cannot pose as another field. */
    private static void record(CallLabel call, String event) {
        LOG.info("audit {} call={}", event, call.callId());
    }
}
