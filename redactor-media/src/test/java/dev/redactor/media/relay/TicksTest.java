package dev.redactor.media.relay;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class TicksTest {
    @ParameterizedTest
    @ValueSource(longs = {0, 1, 10_000_000, 10_000_001, 987_654_321_000L, -1, -987_654_321_000L})
    void packetsLeaveHalfATickAfterTheWorkersBeginWheneverTheNodeStarted(long nanos) {
        long sending = nanos + Ticks.nanosUntilSending(nanos);

        assertThat(sending - nanos).isBetween(0L, Ticks.NANOS - 1);
        assertThat(sending - Ticks.workBegan(sending)).isEqualTo(Ticks.NANOS / 2);
    }
}
