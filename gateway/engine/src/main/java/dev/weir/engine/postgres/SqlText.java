package dev.weir.engine.postgres;

import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.Collection;
import java.util.stream.Collectors;

/** Quotes users' text for PostgreSQL statements, so that it stays text. */
public final class SqlText {
    private SqlText() {}

    public static String identifier(String name) {
        return '"' + name.replace("\"", "\"\"") + '"';
    }

    public static String identifiers(Collection<String> names) {
        return names.stream().map(SqlText::identifier).collect(Collectors.joining(", "));
    }

    /** For {@code SET TIME ZONE} and {@code AT TIME ZONE}, which would take "+07:00" for a POSIX zone, whose sign is the other way round. */
    public static String timeZone(ZoneId zone) {
        return zone.normalized() instanceof ZoneOffset offset
                ? "INTERVAL '" + offset.getTotalSeconds() + " seconds' HOUR TO MINUTE"
                : literal(zone.getId());
    }

    /** The escape form means the same whatever {@code standard_conforming_strings} is. */
    public static String literal(String text) {
        return "E'" + text.replace("\\", "\\\\").replace("'", "''") + "'";
    }
}
