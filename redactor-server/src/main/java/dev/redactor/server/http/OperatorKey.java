package dev.redactor.server.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.redactor.core.BadInputException;
import io.netty.handler.codec.http.HttpResponseStatus;
import java.security.MessageDigest;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The bearer token that opens every call of a node. */
public final class OperatorKey {
    public static final String VARIABLE = "REDACTOR_OPERATOR_KEY";

    private static final int FEWEST_CHARACTERS = 24;

    private final byte[] authorization;

    public OperatorKey(String key) {
        if (key.strip().length() < FEWEST_CHARACTERS) {
            throw new BadInputException(VARIABLE + " must have at least " + FEWEST_CHARACTERS + " characters");
        }
        authorization = ("Bearer " + key.strip()).getBytes(UTF_8);
    }

    /** Lets only requests that bear the key through to the handler. */
    public static Function<Route.Request, Answer> guard(
            @Nullable OperatorKey key, Function<Route.Request, Answer> handler) {
        return request -> key != null && key.isIn(request.authorization())
                ? handler.apply(request)
                : Answer.line(
                        HttpResponseStatus.UNAUTHORIZED,
                        key == null
                                ? "this node was started without " + VARIABLE + ", so its calls cannot be seen"
                                : "the node's " + VARIABLE + " is needed as a bearer token");
    }

    /** Takes the same time however much of the header is right. */
    boolean isIn(String authorizationHeader) {
        return MessageDigest.isEqual(authorizationHeader.getBytes(UTF_8), authorization);
    }
}
