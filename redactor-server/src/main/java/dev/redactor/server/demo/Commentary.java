package dev.redactor.server.demo;

import dev.redactor.server.screen.ScreenEvent;
import java.io.PrintWriter;

/** Prints a demo's conversation as it goes. */
interface Commentary {
    default void callerSent(short[] samples, int frame) {}

    default void agentReceived(short[] samples) {}

    default void shown(ScreenEvent event) {}

    /** Prints what is over by this frame, and says whether something is still to settle. */
    default boolean printUpTo(int frame) {
        return false;
    }

    /** For a recording with no script: the lines of the agent's screen. */
    static Commentary ofScreen(PrintWriter out) {
        return new Commentary() {
            @Override
            public void shown(ScreenEvent event) {
                if (event instanceof ScreenEvent.Line line) {
                    print(out, line.side(), String.join(" ", line.words()));
                }
            }
        };
    }

    static void print(PrintWriter out, String speaker, String words) {
        out.printf("%-8s %s%n", speaker, words);
    }
}
