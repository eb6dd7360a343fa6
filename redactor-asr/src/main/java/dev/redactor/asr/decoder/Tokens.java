package dev.redactor.asr.decoder;

/** The hypotheses alive at one frame: at most one for each place in the lexicon and language-model state. */
final class Tokens {
    private static final int CAPACITY = 680;

    /** Needed only while a frame's tokens are made, so one map serves all of a thread's decoders and stays in cache. */
    private static final ThreadLocal<LongIntMap> PLACES = ThreadLocal.withInitial(() -> new LongIntMap(CAPACITY));

    final int[] nodes = new int[CAPACITY];
    final Junction[] origins = new Junction[CAPACITY];
    final float[] scores = new float[CAPACITY];
    private LongIntMap places = PLACES.get();
    int size;
    int best;
    private float bestScore = Float.NEGATIVE_INFINITY;

    void clear() {
        places = PLACES.get();
        places.clear();
        size = 0;
        best = 0;
        bestScore = Float.NEGATIVE_INFINITY;
    }

    float bestScore() {
        return bestScore;
    }

    void offer(int node, Junction origin, float score) {
        long place = LongIntMap.pair(node, origin.state);
        int token = places.get(place);
        if (token == LongIntMap.ABSENT) {
            if (size == CAPACITY) {
                return;
            }
            token = size++;
            places.put(place, token);
            nodes[token] = node;
        } else if (scores[token] >= score) {
            return;
        }
        origins[token] = origin;
        scores[token] = score;
        if (score > bestScore) {
            best = token;
            bestScore = score;
        }
    }

    /** The score that keeps about {@code most} tokens, and none further than {@code beam} below the best. */
    float cutOff(float beam, int most) {
        if (size <= most) {
            return bestScore() - beam;
        }
        int[] counts = new int[32];
        for (int token = 0; token < size; token++) {
            counts[Math.min(counts.length - 1, (int) ((scores[best] - scores[token]) / beam * counts.length))]++;
        }
        int bins = 0;
        for (int kept = 0; kept < most; bins++) {
            kept += counts[bins];
        }
        return bestScore() - beam * bins / counts.length;
    }
}
