package dev.redactor.server.http;

import com.fasterxml.jackson.core.JacksonException;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.PropertyNamingStrategies;
import com.fasterxml.jackson.databind.SerializationFeature;
import io.netty.handler.codec.http.HttpResponseStatus;
import java.io.IOException;

/** The API's JSON, in which records' components are written in snake case. */
final class Json {
    private static final ObjectMapper MAPPER = new ObjectMapper()
            .setPropertyNamingStrategy(PropertyNamingStrategies.SNAKE_CASE)
            .enable(DeserializationFeature.FAIL_ON_TRAILING_TOKENS)
            .disable(SerializationFeature.FAIL_ON_EMPTY_BEANS);

    private Json() {}

    static String write(Object value) {
        try {
            return MAPPER.writeValueAsString(value);
        } catch (JacksonException e) {
            throw new IllegalArgumentException(e);
        }
    }

    /** An empty body reads as one with no fields. */
    static JsonNode read(byte[] body) {
        String reason = "the body must be a JSON object";
        try {
            JsonNode fields = MAPPER.readTree(body);
            if (!fields.isObject() && !fields.isMissingNode()) {
                throw new Refusal(HttpResponseStatus.BAD_REQUEST, reason);
            }
            return fields;
        } catch (IOException e) {
            throw new Refusal(HttpResponseStatus.BAD_REQUEST, reason);
        }
    }
}
