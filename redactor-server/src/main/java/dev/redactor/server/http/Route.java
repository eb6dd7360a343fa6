package dev.redactor.server.http;

import com.fasterxml.jackson.databind.JsonNode;
import io.netty.buffer.ByteBufUtil;
import io.netty.handler.codec.http.FullHttpRequest;
import io.netty.handler.codec.http.HttpHeaderNames;
import io.netty.handler.codec.http.HttpMethod;
import io.netty.handler.codec.http.HttpResponseStatus;
import io.netty.handler.codec.http.QueryStringDecoder;
import java.util.function.Function;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/** A method, a pattern for the path as it was sent, and what answers there. */
public record Route(HttpMethod method, Pattern path, Function<Request, Answer> handler) {
    public record Request(FullHttpRequest message, MatchResult path) {
        String authorization() {
            return message.headers().get(HttpHeaderNames.AUTHORIZATION, "");
        }

        /** The path's first group. */
        String callId() {
            try {
                // In a path a plus is itself, and Call-IDs have them.
                return QueryStringDecoder.decodeComponent(path.group(1).replace("+", "%2B"));
            } catch (IllegalArgumentException e) {
                throw new Refusal(HttpResponseStatus.BAD_REQUEST, "the id must be percent-encoded");
            }
        }

        JsonNode field(String name) {
            return Json.read(ByteBufUtil.getBytes(message.content())).path(name);
        }
    }

    public static Route get(String path, Function<Request, Answer> handler) {
        return new Route(HttpMethod.GET, Pattern.compile(path), handler);
    }

    static Route post(String path, Function<Request, Answer> handler) {
        return new Route(HttpMethod.POST, Pattern.compile(path), handler);
    }
}
