package dev.redactor.server.live;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import org.junit.jupiter.api.Test;

class BusyShareTest {
    private static final long MS = 1_000_000;

    @Test
    void settlesOnTheShareOfTimeWorkedAndFadesWhenIdle() {
        BusyShare busy = new BusyShare(0);
        for (long ms = 0; ms < 30_000; ms += 20) {
            busy.worked(ms * MS, (ms + 15) * MS);
        }
        assertThat(busy.at(30_000 * MS)).isCloseTo(0.75, within(0.01));
        assertThat(busy.at(45_000 * MS)).isLessThan(0.01);
    }
}
