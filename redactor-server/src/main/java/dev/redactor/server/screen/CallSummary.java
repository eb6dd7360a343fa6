package dev.redactor.server.screen;

import dev.redactor.server.webhook.CallLabel;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A call as the supervisor's list shows it: how it stands, with none of its talk. */
public record CallSummary(
        String callId,
        String metadata,
        String startedAt,
        long seconds,
        int screens,
        ScreenEvent.Mask mask,
        ScreenEvent.Progress progress,
        List<ScreenEvent.Value> values,
        @Nullable String transaction) {
    public static CallSummary of(CallLabel label, Instant started, CallScreen screen) {
        return new CallSummary(
                label.callId(),
                label.metadata(),
                started.truncatedTo(ChronoUnit.MILLIS).toString(),
                Duration.between(started, Instant.now()).toSeconds(),
                screen.audience.size(),
                screen.events.ofKind(ScreenEvent.Mask.class).get(0),
                screen.events.ofKind(ScreenEvent.Progress.class).get(0),
                screen.events.ofKind(ScreenEvent.Value.class),
                screen.events.ofKind(ScreenEvent.Transaction.class).get(0).result());
    }
}
