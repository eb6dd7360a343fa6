package dev.redactor.server.http;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.redactor.core.Side;
import dev.redactor.core.transcript.MaskedLine;
import dev.redactor.server.screen.CallScreen;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelOutboundHandlerAdapter;
import io.netty.channel.embedded.EmbeddedChannel;
import io.netty.handler.codec.http.HttpContent;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class EventStreamTest {
    private final CallScreen screen = new CallScreen("call", List.of());
    private final EmbeddedChannel browser = new EmbeddedChannel();

    @BeforeEach
    void open() {
        browser.freezeTime();
        screen.audience.join();
        EventStream.start(browser, new Answer.Events(screen, screen.events.lastId(), Instant.MAX));
    }

    @Test
    void aWordCannotStartAnEventOfItsOwn() {
        screen.said(new MaskedLine(Side.AGENT, 0, List.of("\n\nevent: ended\r")));
        pass(EventStream.POLL_MS);
        assertThat(received().lines().filter(line -> line.startsWith("event:"))).containsExactly("event: line");
    }

    @Test
    void aQuietStreamGetsAHeartbeat() {
        pass(EventStream.HEARTBEAT_MS + EventStream.POLL_MS);
        assertThat(received()).isEqualTo(":\n\n");
    }

    @Test
    void aBrowserThatStopsReadingIsDropped() {
        browser.pipeline().addLast(new ChannelOutboundHandlerAdapter() {
            @Override
            public void flush(ChannelHandlerContext context) {
                // The socket takes nothing.
            }
        });
        for (int i = 0; i < 200 && browser.isOpen(); i++) {
            screen.said(new MaskedLine(Side.AGENT, i, Collections.nCopies(100, "word")));
            pass(EventStream.POLL_MS);
        }
        assertThat(browser.isOpen()).isFalse();
        assertThat(screen.audience.size()).isZero();
    }

    private void pass(int ms) {
        for (int passed = 0; passed < ms; passed += EventStream.POLL_MS) {
            browser.advanceTimeBy(EventStream.POLL_MS, TimeUnit.MILLISECONDS);
            browser.runPendingTasks();
        }
    }

    private String received() {
        return browser.<HttpContent>readOutbound().content().toString(UTF_8);
    }
}
