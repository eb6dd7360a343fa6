package dev.redactor.server.demo;

import dev.redactor.core.Frames;
import dev.redactor.core.Side;
import dev.redactor.server.evaluate.Truth;
import java.io.PrintWriter;
import java.nio.ShortBuffer;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** Prints the demo call turn by turn. A caller's word is shown only if its audio really reached the agent's phone. */
final class Conversation implements Commentary {
    private static final int TURN_GAP = Frames.ofMs(900);
    /** By then a word has either arrived or been masked. */
    private static final int SETTLED = Frames.ofMs(1500);

    private final PrintWriter out;
    private final Deque<List<Truth.Said>> turns = new ArrayDeque<>();
    private final Map<ShortBuffer, Integer> sent = new HashMap<>();
    private final BitSet heard = new BitSet();

    Conversation(Truth script, PrintWriter out) {
        this.out = out;
        Truth.Said before = null;
        for (Truth.Said word : script.words()) {
            if (before == null || before.side() != word.side() || word.firstFrame() - before.endFrame() > TURN_GAP) {
                turns.add(new ArrayList<>());
            }
            turns.getLast().add(word);
            before = word;
        }
    }

    @Override
    public void callerSent(short[] samples, int frame) {
        sent.put(ShortBuffer.wrap(samples), frame);
    }

    @Override
    public void agentReceived(short[] samples) {
        Integer frame = sent.get(ShortBuffer.wrap(samples));
        if (frame != null) {
            heard.set(frame);
        }
    }

    @Override
    public boolean printUpTo(int frame) {
        while (!turns.isEmpty()) {
            List<Truth.Said> turn = turns.element();
            Truth.Said last = turn.get(turn.size() - 1);
            boolean isAgent = last.side() == Side.AGENT;
            if (frame < last.endFrame() + (isAgent || heard.length() >= last.endFrame() ? 0 : SETTLED)) {
                return frame >= last.endFrame();
            }
            String words = turn.stream()
                    .map(word -> isAgent || wasHeard(word) ? word.text() : "***")
                    .collect(Collectors.joining(" "));
            Commentary.print(out, isAgent ? "agent" : "caller", words);
            turns.remove();
        }
        return false;
    }

    private boolean wasHeard(Truth.Said word) {
        return 2 * heard.get(word.firstFrame(), word.endFrame()).cardinality() >= word.endFrame() - word.firstFrame();
    }
}
