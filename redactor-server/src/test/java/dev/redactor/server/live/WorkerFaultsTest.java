package dev.redactor.server.live;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.redactor.core.CallerFrame;
import dev.redactor.core.Frames;
import dev.redactor.core.dialogue.CueClassifier;
import dev.redactor.core.frontier.ReleasedFrame;
import dev.redactor.media.files.Recording;
import dev.redactor.media.relay.CallQueues;
import dev.redactor.media.relay.Transport;
import dev.redactor.server.config.Config;
import dev.redactor.server.config.Settings;
import dev.redactor.server.demo.DemoCall;
import dev.redactor.server.pipeline.Models;
import dev.redactor.server.webhook.CallLabel;
import java.io.IOException;
import java.lang.reflect.Proxy;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;

/** A worker whose classifier fails or hangs under it, while the start of the bundled call comes in. */
class WorkerFaultsTest {
    private static final Duration PATIENCE = Duration.ofSeconds(60);

    private final CallQueues queues = new CallQueues();
    private final Metrics metrics = new Metrics();
    private volatile Runnable fault = () -> {};

    @Test
    void aCrashIsCountedAndTheCallGoesOnWithItsManualMask() throws Exception {
        try (Workers workers = workers()) {
            workers.admit(queues, new CallLabel("call", "", "")).maskByHand(true);
            fault = () -> {
                fault = () -> {};
                throw new StackOverflowError();
            };
            speak(0);
            assertThat(metrics.scrape()).contains("redactor_recogniser_failures_total 1.0");
            assertThat(queues.released)
                    .extracting(ReleasedFrame::kind)
                    .contains(ReleasedFrame.Kind.BEEP)
                    .doesNotContain(ReleasedFrame.Kind.SPEECH);
            assertThat(workers.areTicking()).isTrue();
        }
    }

    @Test
    void aHungWorkerIsSeenAndLeavesNoHeadroomUntilItHasRecovered() throws Exception {
        CompletableFuture<?> freed = new CompletableFuture<>();
        try (Workers workers = workers()) {
            workers.admit(queues, new CallLabel("call", "", ""));
            fault = freed::join;
            speak(0);
            await().atMost(PATIENCE).until(() -> !workers.areTicking());
            Thread.sleep(4000);
            freed.complete(null);
            await().atMost(PATIENCE).pollInterval(Duration.ofMillis(10)).until(() -> workers.headroom() < 0);
            await().atMost(PATIENCE)
                    .until(() -> workers.areTicking() && workers.headroom() > 0.5 && queues.caller.isEmpty());
        }
    }

    @Test
    void audioThatAWorkerReachesLateIsMaskedThoughItIsOrdinaryTalk() throws Exception {
        try (Workers workers = workers()) {
            workers.admit(queues, new CallLabel("call", "", ""));
            speak(600);
            assertThat(queues.released)
                    .extracting(ReleasedFrame::kind)
                    .contains(ReleasedFrame.Kind.BEEP)
                    .doesNotContain(ReleasedFrame.Kind.SPEECH, ReleasedFrame.Kind.PAUSE);
        }
    }

    private void speak(int lateMs) throws Exception {
        try (Recording call = DemoCall.recording()) {
            for (int i = 0; i < Frames.ofMs(4500); i++) {
                Recording.Frame frame = call.next();
                queues.agent.add(frame.agent());
                queues.caller.add(
                        new CallerFrame(frame.caller(), Transport.nowMs() - lateMs, false, CallerFrame.NO_KEY));
                Thread.sleep(Frames.MS);
            }
        }
    }

    private Workers workers() throws IOException {
        Config config = Config.of(new Settings(null, Map.of("REDACTOR_NODE_WORKERS", "1")));
        Models real = Models.withoutPhrases(config);
        CueClassifier faulty = (CueClassifier) Proxy.newProxyInstance(
                getClass().getClassLoader(), new Class<?>[] {CueClassifier.class}, (proxy, method, arguments) -> {
                    fault.run();
                    return method.invoke(real.cues(), arguments);
                });
        return new Workers(
                new Models(real.streaming(), real.digits(), faulty, real.numbers(), null),
                config,
                metrics,
                (call, capture) -> {});
    }
}
