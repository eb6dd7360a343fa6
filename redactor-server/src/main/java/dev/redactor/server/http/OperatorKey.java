package dev.redactor.server.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.redactor.core.BadInputException;
import java.security.MessageDigest;

/** The bearer token that lets a client change a call. */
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

    /** Takes the same time however much of the header is right. */
    boolean isIn(String authorizationHeader) {
        return MessageDigest.isEqual(authorizationHeader.getBytes(UTF_8), authorization);
    }
}
