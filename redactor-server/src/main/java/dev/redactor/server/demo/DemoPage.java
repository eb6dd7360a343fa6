package dev.redactor.server.demo;

import dev.redactor.core.Frames;
import dev.redactor.server.http.Answer;
import dev.redactor.server.http.OperatorKey;
import dev.redactor.server.http.Pages;
import dev.redactor.server.http.Route;
import dev.redactor.server.screen.CallScreen;
import dev.redactor.server.screen.ScreenEvent;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** The demo's page, and the record of the call that it plays back. No other part of Redactor serves original audio. */
public final class DemoPage {
    /** About one for every three pixels of the timeline. */
    private static final int WAVEFORM_BARS = 220;

    /** {@code at} is when the screen was told, in seconds from the start of the call. */
    private record Shown(double at, String name, ScreenEvent data) {}

    private record Progress(double seconds, boolean finished, List<Shown> events) {}

    private final Tape tape;
    private final String title;
    private final List<short[]> heard = new ArrayList<>();
    private final List<Shown> events = new ArrayList<>();
    private boolean finished;

    public DemoPage(Tape tape, String title) {
        this.tape = tape;
        this.title = title;
    }

    /** The key keeps the audio from this machine's other users, and from other sites' pages. */
    public List<Route> routes(OperatorKey key) {
        return List.of(
                Route.get("/demo", request -> Pages.file("demo.html")),
                Route.get("/demo/call", OperatorKey.guard(key, request -> call())),
                Route.get(
                        "/demo/progress/(\\d{1,9})",
                        OperatorKey.guard(
                                key,
                                request ->
                                        progress(Integer.parseInt(request.path().group(1))))),
                Route.get("/demo/said\\.wav", OperatorKey.guard(key, request -> withAgent(tape.caller()))),
                Route.get("/demo/heard\\.wav", OperatorKey.guard(key, request -> withAgent(heard()))));
    }

    public synchronized List<short[]> heard() {
        return List.copyOf(heard);
    }

    synchronized void agentReceived(short[] samples) {
        heard.add(samples);
    }

    synchronized void shown(ScreenEvent event) {
        events.add(new Shown(CallScreen.seconds(heard.size()), event.name(), event));
    }

    synchronized void finish() {
        finished = true;
    }

    private Answer call() {
        return Answer.json(Map.of(
                "title", title,
                "seconds", CallScreen.seconds(tape.frames()),
                "caller", waveform(tape.caller()),
                "agent", waveform(tape.agent())));
    }

    /** Leaves out the events that the page has already. */
    private synchronized Answer progress(int known) {
        return Answer.json(new Progress(
                CallScreen.seconds(heard.size()),
                finished,
                events.subList(Math.min(known, events.size()), events.size())));
    }

    /** The agent's own voice is mixed in, so that either version can be followed as a conversation. */
    private Answer withAgent(List<short[]> caller) {
        return Answer.of(
                "audio/wav",
                Wav.of(
                        1,
                        Math.max(caller.size(), heard().size()),
                        (channel, at) -> Tape.sample(caller, at) + Tape.sample(tape.agent(), at)));
    }

    private List<Integer> waveform(List<short[]> side) {
        int samplesABar = tape.frames() * Frames.SAMPLES / WAVEFORM_BARS;
        return IntStream.range(0, WAVEFORM_BARS)
                .mapToObj(bar -> IntStream.range(bar * samplesABar, (bar + 1) * samplesABar)
                        .map(at -> Math.abs(Tape.sample(side, at)))
                        .max()
                        .orElse(0))
                .toList();
    }
}
