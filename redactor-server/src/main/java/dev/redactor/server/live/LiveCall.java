package dev.redactor.server.live;

import dev.redactor.asr.SideRecogniser;
import dev.redactor.core.Call;
import dev.redactor.core.CallEvents;
import dev.redactor.core.CallerFrame;
import dev.redactor.core.Frames;
import dev.redactor.core.dialogue.Transaction;
import dev.redactor.core.evidence.PhraseRequest;
import dev.redactor.core.frontier.ReleasedFrame;
import dev.redactor.core.transcript.MaskedLine;
import dev.redactor.core.values.Capture;
import dev.redactor.core.values.Secret;
import dev.redactor.core.values.SecretType;
import dev.redactor.media.relay.CallQueues;
import dev.redactor.media.relay.Transport;
import dev.redactor.server.pipeline.CallPipeline;
import dev.redactor.server.screen.CallScreen;
import dev.redactor.server.webhook.CallLabel;
import java.time.Instant;
import java.util.List;
import java.util.Objects;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** A call as its worker sees it. Other threads reach it only through queues. */
public final class LiveCall implements CallEvents {
    private static final short[] SILENCE = new short[Frames.SAMPLES];
    /** The agent's frames are taken in step with the caller's; more than this many left over is clock drift. */
    private static final int MOST_AGENT_FRAMES_AHEAD = Frames.ofMs(160);
    /** A worker this late is about to skip audio, and what it makes of the pieces in between is not to be trusted. */
    private static final int OVERLOADED_MS = 500;
    /** So the call stays masked until the worker has kept up for this long. */
    private static final int RECOVERY_MS = 3000;
    /** A worker this late was stuck, and the call starts afresh. */
    private static final int STUCK_MS = 2000;

    /** Counts the node's calls, since a Call-ID may be used again. */
    public final long serial;

    public final Instant started = Instant.now();
    public final CallScreen screen;

    private final Workers.Shared shared;
    private final CallQueues queues;
    private final Queue<Consumer<CallPipeline>> messages = new ConcurrentLinkedQueue<>();
    private final AtomicReference<@Nullable SecretType> expected = new AtomicReference<>();
    private volatile CallLabel label;
    private volatile boolean closed;
    private volatile boolean maskedByControl;
    private volatile boolean maskedByScreen;
    private CallPipeline pipeline;
    private long recoveredAtMs = Long.MIN_VALUE;

    LiveCall(Workers.Shared shared, CallQueues queues, CallLabel label, long serial) {
        this.shared = shared;
        this.queues = queues;
        this.label = label;
        this.serial = serial;
        screen = new CallScreen(label.callId(), shared.types());
        pipeline = newPipeline();
    }

    public CallLabel label() {
        return label;
    }

    public void setMetadata(String metadata) {
        label = new CallLabel(label.callId(), metadata, label.nodeUrl());
    }

    /** The control protocol's mask. */
    public void maskByHand(boolean on) {
        Audit.maskedByHand(label, on);
        maskedByControl = on;
    }

    /** A mask of its own, so that a screen can lift no other. */
    public void maskFromScreen(boolean on) {
        if (on != maskedByScreen) {
            Audit.maskedFromScreen(label, on);
            maskedByScreen = on;
        }
    }

    public void expect(SecretType type) {
        Audit.expected(label, type);
        expected.set(type);
    }

    public void tokenMade(Instant expires) {
        Audit.tokenMade(label, expires);
    }

    public void report(Transaction result) {
        Audit.reported(label, result);
        messages.add(current -> {
            screen.reported(result);
            current.call().transaction(result);
        });
    }

    /** Ends any open value. The call is still redacted if its media goes on. */
    public void hangUp() {
        messages.add(CallPipeline::hangUp);
    }

    /** The media has stopped for good. */
    public void close() {
        closed = true;
    }

    List<SideRecogniser> sides() {
        return pipeline.sides();
    }

    void drain() {
        CallerFrame oldest = queues.caller.peek();
        long lateMs = oldest == null ? 0 : Transport.nowMs() - oldest.arrivedMs();
        if (lateMs > OVERLOADED_MS) {
            recoveredAtMs = Transport.nowMs() + RECOVERY_MS;
        }
        if (lateMs > STUCK_MS) {
            queues.caller.clear();
            queues.agent.clear();
            restart();
        }
        for (CallerFrame frame = queues.caller.poll(); frame != null; frame = queues.caller.poll()) {
            pipeline.push(frame, Objects.requireNonNullElse(queues.agent.poll(), SILENCE));
        }
        while (queues.agent.size() > MOST_AGENT_FRAMES_AHEAD) {
            queues.agent.remove();
        }
    }

    /** Says whether the call is over. */
    boolean advance() {
        boolean over = closed;
        for (Consumer<CallPipeline> message = messages.poll(); message != null; message = messages.poll()) {
            message.accept(pipeline);
        }
        SecretType next = expected.getAndSet(null);
        if (next != null) {
            pipeline.call().expect(next);
        }
        if (isRecovering()) {
            pipeline.call().distrust();
        }
        pipeline.call().transcribe(screen.refresh(maskedByScreen, maskedByControl, Transport.nowMs()));
        pipeline.call().maskByHand(isMaskedByHand() || isRecovering());
        pipeline.advance();
        if (over) {
            pipeline.call().hangUp(Integer.MAX_VALUE);
            screen.ended();
        }
        return over;
    }

    /** After a fault the held audio is dropped, and the call goes on as if a secret had just been asked for. */
    boolean restart() {
        pipeline = newPipeline();
        pipeline.call().distrust();
        screen.restarted();
        boolean over = closed;
        if (over) {
            screen.ended();
        }
        return over;
    }

    @Override
    public void released(ReleasedFrame frame) {
        queues.released.add(frame);
        ReleasedFrame.Kind kind = isRecovering() ? ReleasedFrame.Kind.FAIL_CLOSED : frame.kind();
        shared.metrics().released(kind, Transport.nowMs() - frame.arrivedMs());
        screen.released(kind);
    }

    @Override
    public void wantsRead(PhraseRequest request) {
        Call asker = pipeline.call();
        shared.phrases()
                .read(
                        pipeline.audioOf(request),
                        request.urgent(),
                        reading -> messages.add(current -> {
                            if (current.call().equals(asker)) {
                                asker.read(request, reading);
                            }
                        }));
    }

    @Override
    public void captured(Capture capture) {
        Audit.captured(label, capture);
        shared.metrics().captured(capture);
        shared.values().accept(label, capture);
        screen.captured(capture);
    }

    @Override
    public void valueProgress(@Nullable SecretType type, int digits) {
        screen.progressed(type, digits);
    }

    @Override
    public void said(MaskedLine line) {
        screen.said(line);
    }

    @Override
    public void menuKeys(Secret keys) {
        if (!isMaskedByHand()) {
            keys.reveal().chars().forEach(key -> queues.menuKeys.add((char) key));
        }
    }

    private boolean isMaskedByHand() {
        return maskedByControl || maskedByScreen;
    }

    private boolean isRecovering() {
        return Transport.nowMs() < recoveredAtMs;
    }

    private CallPipeline newPipeline() {
        return new CallPipeline(shared.models(), shared.policy(), this, UnaryOperator.identity());
    }
}
