package dev.redactor.server.webhook;

import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.redactor.core.values.Capture;
import java.util.Locale;

/** What ties a value to its call. */
public record CallLabel(String callId, String metadata, String nodeUrl) {
    /** The webhook's {@code data}. It holds the value in clear. */
    public ObjectNode describe(Capture capture) {
        return JsonNodeFactory.instance
                .objectNode()
                .put("call_id", callId)
                .put("metadata", metadata)
                .put("node_url", nodeUrl)
                .put("type", capture.type().label())
                .put("value", capture.value().reveal())
                .put("status", capture.status())
                .put("confidence", Math.floor(capture.confidence() * 1000) / 1000)
                .put("via", capture.via().name().toLowerCase(Locale.ROOT));
    }
}
