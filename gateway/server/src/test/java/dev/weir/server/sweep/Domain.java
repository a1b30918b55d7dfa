package dev.weir.server.sweep;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * The edge values of one type, and NULL.
 *
 * @param literal how Flink writes a constant of it, with {@code %s} for the value
 */
record Domain(String name, String flinkType, String postgresType, String literal, List<String> values) {
    /** Reads {@code @name; Flink's type; PostgreSQL's type; literal; value|value|…}. */
    static Domain parse(String line) {
        String[] parts = line.substring(1).split("; ", 5);
        List<String> values = new ArrayList<>(Arrays.asList(parts[4].split("\\|", -1)));
        values.add(null);
        return new Domain(parts[0], parts[1], parts[2], parts[3], values);
    }

    String inFlink(String value) {
        return value == null
                ? "CAST(NULL AS " + flinkType.replace("FLOAT", "REAL") + ")"
                : literal.replace("%s", value.replace("'", "''"));
    }

    String inPostgres(String value) {
        return "CAST(" + (value == null ? "NULL" : "'" + value.replace("'", "''") + "'") + " AS " + postgresType + ")";
    }
}
