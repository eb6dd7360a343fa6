package dev.redactor.server.evaluate;

import dev.redactor.core.values.Capture;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** What one masking rule made of one call. */
final class Outcome {
    /** The delay, in frames, of each caller frame that the agent heard. */
    final Map<Integer, Integer> heard = new HashMap<>();

    final List<Capture> captures = new ArrayList<>();
}
