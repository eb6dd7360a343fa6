package dev.redactor.server.demo;

import static java.util.Objects.requireNonNull;

import dev.redactor.media.files.Recording;
import dev.redactor.server.evaluate.Truth;
import java.io.IOException;
import java.io.InputStream;

/** The bundled call: two synthetic voices and a published test card number. */
public final class DemoCall {
    private DemoCall() {}

    public static Recording recording() throws IOException {
        return new Recording(resource("call.wav"), "the demo call");
    }

    public static Truth script() throws IOException {
        return Truth.read(resource("call.json"), "the demo call");
    }

    private static InputStream resource(String name) {
        return requireNonNull(DemoCall.class.getResourceAsStream("/demo/" + name));
    }
}
