package dev.redactor.server.commands;

import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandleProxies;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.util.List;
import java.util.concurrent.Semaphore;

/**
 * Catches SIGTERM and SIGINT. A shutdown hook would not do: ONNX Runtime's own hook would free the runtime under the
 * calls that drain. The JDK exports sun.misc.Signal for this, but naming it draws a warning that cannot be suppressed.
 */
final class StopSignals {
    private StopSignals() {}

    /** Gains a permit for each signal. */
    static Semaphore count() throws ReflectiveOperationException {
        Semaphore stops = new Semaphore(0);
        Class<?> signal = Class.forName("sun.misc.Signal");
        Class<?> handler = Class.forName("sun.misc.SignalHandler");
        MethodHandle release = MethodHandles.publicLookup().bind(stops, "release", MethodType.methodType(void.class));
        Object counter =
                MethodHandleProxies.asInterfaceInstance(handler, MethodHandles.dropArguments(release, 0, signal));
        for (String name : List.of("TERM", "INT")) {
            signal.getMethod("handle", signal, handler)
                    .invoke(null, signal.getConstructor(String.class).newInstance(name), counter);
        }
        return stops;
    }
}
