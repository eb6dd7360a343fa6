package dev.redactor.core.stored;

import dev.redactor.core.Frames;
import dev.redactor.core.Side;
import java.util.BitSet;
import java.util.EnumMap;
import java.util.Map;

/** Turns masked words into masked frames. It keeps a few bits for each frame of the call. */
public final class AudioMasks {
    /** A word's edge is uncertain by this much, so a mask goes this far even into a word that is kept. */
    private static final int LEADING_EDGE = Frames.ofMs(40);

    private static final int TRAILING_EDGE = Frames.ofMs(40);
    /** Where no word is kept it goes this far, which covers a digit too soft to be noticed. */
    private static final int REACH = Frames.ofMs(700);
    /** It runs on through a pause this long between two masked words. */
    private static final int BRIDGE = Frames.ofMs(5000);
    /** The other channel is left alone this near to its own words. */
    private static final int OWN_SPEECH = Frames.ofMs(160);

    private static final class Channel {
        final BitSet masked = new BitSet();
        final BitSet kept = new BitSet();
        final BitSet covered = new BitSet();
    }

    private final Map<Side, Channel> channels = new EnumMap<>(Side.class);

    public void add(Passage passage) {
        Channel channel = channel(passage.side());
        for (Token token : passage.tokens()) {
            if (token.label() != null) {
                channel.masked.set(token.word().start(), token.word().end());
            } else if (token.kind() != Token.Kind.UNREAD) {
                channel.kept.set(token.word().start(), token.word().end());
            }
        }
    }

    /** Call it once, after the last passage. */
    public void finish() {
        for (Channel channel : channels.values()) {
            BitSet masked = channel.masked;
            for (int start = masked.nextSetBit(0), end; start >= 0; start = masked.nextSetBit(end)) {
                end = masked.nextClearBit(start);
                int from = Math.max(0, start - REACH);
                from = Math.min(
                        start - LEADING_EDGE,
                        from + channel.kept.get(from, start).length());
                int next = masked.nextSetBit(end);
                int to = next >= 0 && next - end <= BRIDGE ? next : end + REACH;
                int keptAfter = channel.kept.get(end, to).nextSetBit(0);
                to = keptAfter < 0 ? to : end + Math.min(keptAfter, REACH);
                channel.covered.set(Math.max(0, from), Math.max(to, end + TRAILING_EDGE));
            }
        }
    }

    public boolean isMasked(Side side, int frame) {
        return channel(side).covered.get(frame);
    }

    /** Whether this side is not speaking while the other is masked, so that it could carry only an echo of a secret. */
    public boolean mayEcho(Side side, int frame) {
        return isMasked(side.other(), frame)
                && channel(side)
                        .kept
                        .get(Math.max(0, frame - OWN_SPEECH), frame + OWN_SPEECH + 1)
                        .isEmpty();
    }

    private Channel channel(Side side) {
        return channels.computeIfAbsent(side, unused -> new Channel());
    }
}
