package dev.redactor.server.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.redactor.media.relay.Transport;
import dev.redactor.server.screen.EventLog;
import dev.redactor.server.screen.ScreenEvent;
import io.netty.buffer.Unpooled;
import io.netty.channel.Channel;
import io.netty.channel.ChannelFutureListener;
import io.netty.handler.codec.http.DefaultHttpContent;
import io.netty.handler.codec.http.LastHttpContent;
import java.time.Instant;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;

/** Sends one screen its server-sent events. It polls the call's log, so the worker does nothing for any screen. */
@SuppressWarnings("FutureReturnValueIgnored") // A failed write closes the connection, which ends the stream.
public final class EventStream {
    /** Faster than anyone says digits. */
    public static final int POLL_MS = 80;
    /** Keeps proxies from closing a quiet stream, and lets the page notice a dead one. */
    static final int HEARTBEAT_MS = 5000;

    private final Channel browser;
    private final Answer.Events source;
    private long lastId;
    private int quietMs;
    private boolean over;

    private EventStream(Channel browser, Answer.Events source) {
        this.browser = browser;
        this.source = source;
        lastId = source.lastId();
    }

    /** The response's head has been written already. */
    static void start(Channel browser, Answer.Events source) {
        EventStream stream = new EventStream(browser, source);
        Future<?> polling = browser.eventLoop().scheduleWithFixedDelay(stream::poll, 0, POLL_MS, TimeUnit.MILLISECONDS);
        browser.closeFuture().addListener(closed -> {
            polling.cancel(false);
            source.screen().audience.leave(Transport.nowMs());
        });
    }

    private void poll() {
        // A browser that has left a buffer's worth unread is dropped. It catches up when it comes back.
        if (!browser.isWritable()) {
            browser.close();
        } else if (!over) {
            over = Instant.now().isAfter(source.expires()) || sendNews();
            if (over) {
                browser.writeAndFlush(LastHttpContent.EMPTY_LAST_CONTENT).addListener(ChannelFutureListener.CLOSE);
            }
        }
    }

    /** Says whether the call has ended. */
    private boolean sendNews() {
        StringBuilder text = new StringBuilder();
        boolean ended = false;
        for (EventLog.Entry entry : source.screen().events.after(lastId)) {
            lastId = entry.id();
            ended |= entry.event() instanceof ScreenEvent.Ended;
            text.append("id: " + lastId + "\nevent: " + entry.event().name() + "\ndata: " + Json.write(entry.event())
                    + "\n\n");
        }
        quietMs += POLL_MS;
        if (text.isEmpty() && quietMs >= HEARTBEAT_MS) {
            text.append(":\n\n");
        }
        if (!text.isEmpty()) {
            quietMs = 0;
            browser.writeAndFlush(new DefaultHttpContent(Unpooled.copiedBuffer(text, UTF_8)));
        }
        return ended;
    }
}
