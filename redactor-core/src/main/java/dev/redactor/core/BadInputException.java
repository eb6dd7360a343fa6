package dev.redactor.core;

import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.NoSuchFileException;
import java.util.Arrays;

/** Something that the user gave is wrong. The message is the one line they see, so it never holds a secret. */
public final class BadInputException extends RuntimeException {
    private static final long serialVersionUID = 1;

    public BadInputException(String message) {
        super(message);
    }

    public BadInputException(String message, Throwable cause) {
        super(message, cause);
    }

    /** One line for the user. Of an unforeseen failure it gives only the place, since its message could hold digits. */
    public static String explain(Throwable failure) {
        if (failure instanceof BadInputException) {
            return String.valueOf(failure.getMessage());
        }
        if (failure instanceof NoSuchFileException) {
            return failure.getMessage() + ": no such file or folder";
        }
        if (failure instanceof AccessDeniedException) {
            return failure.getMessage() + ": permission denied";
        }
        if (failure instanceof FileAlreadyExistsException) {
            return failure.getMessage() + ": not a folder";
        }
        if (failure instanceof IOException) {
            return String.valueOf(failure.getMessage());
        }
        String place = Arrays.stream(failure.getStackTrace())
                .filter(frame -> frame.getClassName().startsWith("dev.redactor"))
                .map(frame -> " at " + frame)
                .findFirst()
                .orElse("");
        return "unexpected " + failure.getClass().getSimpleName() + place;
    }
}
