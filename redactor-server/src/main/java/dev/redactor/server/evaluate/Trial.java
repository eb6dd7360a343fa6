package dev.redactor.server.evaluate;

import static java.util.Objects.requireNonNull;

import dev.redactor.core.Side;
import dev.redactor.core.evidence.EvidenceSink;
import dev.redactor.core.evidence.Utterance;
import dev.redactor.core.evidence.Word;
import dev.redactor.core.frontier.ReleasedFrame;
import dev.redactor.core.values.Capture;
import dev.redactor.server.pipeline.Models;
import dev.redactor.server.replay.ReplayedCall;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;

/** One labelled call on its way through the live logic, with the baseline listening to the same recogniser. */
public final class Trial implements ReplayedCall.Listener {
    final Truth truth;
    final Outcome frontier = new Outcome();
    final Outcome baseline = new Outcome();
    final Map<Side, List<Word>> recognised = Map.of(Side.CALLER, new ArrayList<>(), Side.AGENT, new ArrayList<>());
    int frames;

    private final OnFirstDigit published;
    /** Released audio is the very array that was decoded, which is how it is known again when it is played. */
    private final IdentityHashMap<short[], Integer> unplayed = new IdentityHashMap<>();

    public Trial(Truth truth, Models models) {
        this.truth = truth;
        published = new OnFirstDigit(models, baseline);
    }

    @Override
    public EvidenceSink tap(EvidenceSink core) {
        return new EvidenceSink() {
            @Override
            public void examined(Side side, int frame, boolean speech) {
                core.examined(side, frame, speech);
                if (side == Side.CALLER && speech) {
                    published.callerSpoke(frame);
                }
            }

            @Override
            public void missed(Side side, int frame) {
                core.missed(side, frame);
            }

            @Override
            public void numberProbability(int frame, float probability) {
                core.numberProbability(frame, probability);
            }

            @Override
            public void partial(Side side, List<Word> words) {
                core.partial(side, words);
                if (side == Side.CALLER) {
                    published.partial(words);
                }
            }

            @Override
            public void utterance(Side side, Utterance utterance) {
                core.utterance(side, utterance);
                if (side == Side.CALLER) {
                    published.partial(utterance.best());
                }
                published.utterance(side, utterance);
                requireNonNull(recognised.get(side)).addAll(utterance.best());
            }
        };
    }

    @Override
    public void released(ReleasedFrame frame) {
        if (frame.kind().isOriginal()) {
            unplayed.put(frame.samples(), frames);
        }
        frames++;
    }

    @Override
    public void heard(short[] samples, int frame) {
        Integer said = unplayed.remove(samples);
        if (said != null) {
            frontier.heard.put(said, frame - said);
        }
        published.play(frame);
    }

    @Override
    public void captured(Capture capture, int frame) {
        frontier.captures.add(capture);
    }

    @Override
    public void finished() {
        published.end();
        unplayed.clear();
    }
}
