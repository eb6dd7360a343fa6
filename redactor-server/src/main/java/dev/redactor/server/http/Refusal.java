package dev.redactor.server.http;

import io.netty.handler.codec.http.HttpResponseStatus;

/** Ends a request with an error status and one line that says why. */
final class Refusal extends RuntimeException {
    private static final long serialVersionUID = 1;

    final transient Answer answer;

    Refusal(HttpResponseStatus status, String reason) {
        super(reason, null, false, false);
        answer = Answer.line(status, reason);
    }
}
