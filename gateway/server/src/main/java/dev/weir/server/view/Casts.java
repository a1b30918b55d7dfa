package dev.weir.server.view;

import dev.weir.server.sql.Lexer.Token;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.format.DateTimeParseException;
import java.util.Locale;
import java.util.Optional;

/** Writes {@code value::type} in Flink's SQL. PostgreSQL prints most constants that way too. */
record Casts(ViewText text, Operations operations) {
    private static final String NUMERIC = "numeric";
    private static final String INSTANT = "TIMESTAMP_LTZ(6)";
    private static final String INTERVAL = "interval";

    /** A value that is no constant, as the type that comes next. */
    String cast(String value) {
        String type = type();
        if (type.equals(INTERVAL) || (type.equals(NUMERIC) && operations.parsesDecimals())) {
            throw Untranslatable.part("a cast to " + type + " without a size");
        }
        // The product is a decimal that is just wide enough, so further arithmetic loses no digits.
        return type.equals(NUMERIC) ? "(" + value + " * " + decimal(BigDecimal.ONE) + ")" : as(value, type);
    }

    String nullValue() {
        String type = type();
        return as("NULL", type.equals(NUMERIC) ? "DECIMAL(1, 0)" : type);
    }

    String number(BigDecimal number) {
        String type = type();
        return type.equals(NUMERIC) ? decimal(number) : as(number.toPlainString(), type);
    }

    /** A quoted constant, as the type that comes next. */
    String constant(String value) {
        String type = type();
        try {
            return switch (type) {
                case "STRING" -> as(quoted(value), type);
                case NUMERIC -> decimal(new BigDecimal(value));
                case "DATE" -> "DATE " + quoted(LocalDate.parse(value).toString());
                case "TIME(3)" -> {
                    requireMilliseconds(LocalTime.parse(value).getNano());
                    yield "TIME " + quoted(value);
                }
                case "TIMESTAMP(6)" -> {
                    LocalDateTime.parse(value.replace(' ', 'T'));
                    yield "TIMESTAMP " + quoted(value);
                }
                case INSTANT ->
                    instant(OffsetDateTime.parse(value.replace(' ', 'T')).toInstant());
                case INTERVAL -> interval(value);
                case "REAL", "DOUBLE" -> as(quoted(new BigDecimal(value).toString()), type);
                default -> as(new BigDecimal(value).toPlainString(), type);
            };
        } catch (NumberFormatException | DateTimeParseException e) {
            throw Untranslatable.part((type.equals(INTERVAL) ? "the interval " : "the value ") + quoted(value));
        }
    }

    private static String quoted(String value) {
        return "'" + value.replace("'", "''") + "'";
    }

    static String decimal(BigDecimal number) {
        int scale = Math.max(0, number.scale());
        return as(
                number.toPlainString(),
                "DECIMAL(%d, %d)".formatted(Math.max(number.setScale(scale).precision(), scale), scale));
    }

    private static String instant(Instant instant) {
        requireMilliseconds(instant.getNano());
        return "TO_TIMESTAMP_LTZ(" + instant.toEpochMilli() + ", 3)";
    }

    private String interval(String iso) {
        Duration length = Duration.parse(iso);
        requireMilliseconds(length.getNano());
        if (iso.contains("D") && operations.shiftsInstants()) {
            throw Untranslatable.part(
                    "both an interval of days and arithmetic on a timestamptz, whose days vary in length");
        }
        Duration size = length.abs();
        return String.format(
                Locale.ROOT,
                "INTERVAL '%s%d %02d:%02d:%02d.%03d' DAY(3) TO SECOND(3)",
                length.isNegative() ? "-" : "",
                size.toDays(),
                size.toHoursPart(),
                size.toMinutesPart(),
                size.toSecondsPart(),
                size.toMillisPart());
    }

    private static void requireMilliseconds(int nanoseconds) {
        if (nanoseconds % 1_000_000 != 0) {
            throw Untranslatable.part("a constant with microseconds");
        }
    }

    private static String as(String value, String type) {
        // In a cast, FLOAT has eight bytes.
        return "CAST(" + value + " AS " + (type.equals("FLOAT") ? "REAL" : type) + ")";
    }

    private String type() {
        if (text.at(Token.QUOTED_NAME)) {
            String name = text.name();
            return switch (name) {
                case "text" -> "STRING";
                case "date" -> "DATE";
                default -> throw Untranslatable.part("the type " + (text.skip('.') ? text.name() : name));
            };
        }
        if (text.skip(NUMERIC)) {
            return text.at('(')
                    ? "DECIMAL"
                            + text.inParentheses(() -> String.join(
                                    ", ", text.list(() -> text.number().toString())))
                    : NUMERIC;
        } else if (text.skip("character", "varying")) {
            return "STRING";
        } else if (text.skip("double", "precision")) {
            return "DOUBLE";
        } else if (text.skip("real")) {
            return "REAL";
        } else if (text.skip("timestamp", "without", "time", "zone")) {
            return "TIMESTAMP(6)";
        } else if (text.skip("timestamp", "with", "time", "zone")) {
            return INSTANT;
        } else if (text.skip("time", "without", "time", "zone")) {
            return "TIME(3)";
        } else if (text.skip(INTERVAL)) {
            return INTERVAL;
        }
        Optional<String> same = text.keyword("smallint", "integer", "bigint", "boolean");
        text.require(same.isPresent());
        return same.orElseThrow();
    }
}
