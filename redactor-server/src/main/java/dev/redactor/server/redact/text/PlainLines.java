package dev.redactor.server.redact.text;

import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Finds the talk in a line of plain text: what is left after a time stamp and a speaker's role. */
final class PlainLines {
    private static final String STAMP = "[\\[(]?(?:" + Tokens.DATE + "[ ,T]{1,2})?" + Tokens.TIME
            + "(?: ?[ap]m\\b|z\\b|[+-]\\d\\d:?\\d\\d\\b)?[\\])]?";
    private static final String ROLE =
            "(?<role>" + Field.AGENT + "|" + Field.CALLER + "|speaker|spk|channel)[ _#]?\\d{0,2}";
    private static final Pattern OPENING = Pattern.compile("(?i)[\\s\\uFEFF]*+(?:" + STAMP + ")?(?:[\\s|,*\\[<-]*+"
            + ROLE + "\\s*+(?:" + STAMP + ")?\\s*+[:>\\]|\\t])?");

    private PlainLines() {}

    static List<Field> fields(String line) {
        Matcher opening = OPENING.matcher(line.replace('\u00A0', ' '));
        int start = opening.lookingAt() ? opening.end() : 0;
        String role = opening.group("role");
        return List.of(new Field(
                line.substring(start), at -> start + at, role == null ? null : Field.speaker(role), null, false));
    }
}
