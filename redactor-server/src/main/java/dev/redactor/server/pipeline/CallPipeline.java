package dev.redactor.server.pipeline;

import dev.redactor.asr.SideRecogniser;
import dev.redactor.asr.phrase.PhraseAudio;
import dev.redactor.core.Call;
import dev.redactor.core.CallEvents;
import dev.redactor.core.CallerFrame;
import dev.redactor.core.Frames;
import dev.redactor.core.MaskingPolicy;
import dev.redactor.core.Side;
import dev.redactor.core.evidence.EvidenceSink;
import dev.redactor.core.evidence.PhraseRequest;
import java.util.List;
import java.util.function.UnaryOperator;

/** One call's core, joined to the streaming recogniser on both sides. Live calls and recordings both go through it. */
public final class CallPipeline {
    /** After a hang-up the last words take this long to come out of the recogniser. */
    private static final int FLUSH = Frames.ofMs(500);

    private static final int LONGEST_FLUSH = Frames.ofMs(1500);
    private static final int ON_THE_LINE = -1;

    private final Call call;
    private final SideRecogniser caller;
    private final SideRecogniser agent;
    private int frames;
    private int hungUpAt = ON_THE_LINE;

    /** {@code tap} may put an observer between the recogniser and the core. */
    public CallPipeline(Models models, MaskingPolicy policy, CallEvents events, UnaryOperator<EvidenceSink> tap) {
        call = new Call(models.cues(), models.numbers(), policy, events);
        EvidenceSink sink = tap.apply(call);
        caller = new SideRecogniser(models.streaming(), Side.CALLER, sink);
        agent = new SideRecogniser(models.streaming(), Side.AGENT, sink);
    }

    public Call call() {
        return call;
    }

    public List<SideRecogniser> sides() {
        return List.of(caller, agent);
    }

    public void push(CallerFrame callerFrame, short[] agentFrame) {
        frames++;
        call.push(callerFrame);
        caller.push(callerFrame.samples());
        agent.push(agentFrame);
    }

    public PhraseAudio audioOf(PhraseRequest phrase) {

        return (phrase.side() == Side.CALLER ? caller : agent).audioOf(phrase);
    }

    /** Frames must keep coming, if only silence, until {@link #isHangingUp} turns false. */
    public void hangUp() {
        hungUpAt = frames;
    }

    public boolean isHangingUp() {
        return hungUpAt != ON_THE_LINE;
    }

    public void advance() {
        call.advance();
        if (isHangingUp() && frames - hungUpAt >= (call.isSettling() ? LONGEST_FLUSH : FLUSH)) {
            call.hangUp(hungUpAt);
            hungUpAt = ON_THE_LINE;
        }
    }
}
