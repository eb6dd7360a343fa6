package dev.redactor.server.demo;

import static java.util.Objects.requireNonNull;

import dev.redactor.media.files.Recording;
import dev.redactor.server.evaluate.Truth;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;

/** The bundled call: two synthetic voices and a published test card number. */
public final class DemoCall {
    private static final String NAME = "the demo call";
    /** The agent's greeting, which goes to both recognisers, and the caller's first word. */
    private static final int GREETING_FROM_MS = 300;

    private static final int GREETING_TO_MS = 2620;

    private DemoCall() {}

    public static Recording recording() throws IOException {
        return new Recording(resource("call.wav"), NAME);
    }

    public static Tape tape() throws IOException {
        return Tape.of(recording(), NAME);
    }

    public static Recording greeting() throws IOException {
        return new Recording(new ByteArrayInputStream(tape().excerpt(GREETING_FROM_MS, GREETING_TO_MS)), NAME);
    }

    public static Truth script() throws IOException {
        return Truth.read(resource("call.json"), NAME);
    }

    private static InputStream resource(String name) {
        return requireNonNull(DemoCall.class.getResourceAsStream("/demo/" + name));
    }
}
