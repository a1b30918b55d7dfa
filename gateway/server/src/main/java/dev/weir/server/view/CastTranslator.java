package dev.weir.server.view;

import dev.weir.engine.format.value.BadValue;
import dev.weir.engine.pgtype.PgType;
import dev.weir.engine.pgtype.PgTypes;
import dev.weir.server.sql.Lexer.Token;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.format.DateTimeParseException;
import org.apache.flink.table.types.logical.LogicalTypeFamily;

/** Writes {@code value::type} in Flink's SQL. PostgreSQL prints most constants that way too. */
record CastTranslator(ViewText text, Operations operations) {
    /** A value that is no constant, as the type that comes next. */
    String cast(String value) {
        PgType type = type();
        if (isSized(type)) {
            return sized(value);
        }
        if (type == PgTypes.INTERVAL || (type == PgTypes.NUMERIC && operations.parsesDecimals())) {
            throw Untranslatable.part("a cast to " + type.sqlName() + " without a size");
        }
        // The product is a decimal that is just wide enough, so further arithmetic loses no digits.
        return type == PgTypes.NUMERIC ? "(" + value + " * " + type.literal(BigDecimal.ONE) + ")" : type.cast(value);
    }

    String nullValue() {
        PgType type = type();
        return isSized(type)
                ? sized("NULL")
                : type == PgTypes.NUMERIC ? "CAST(NULL AS DECIMAL(1, 0))" : type.cast("NULL");
    }

    String number(BigDecimal number) {
        PgType type = type();
        return type == PgTypes.NUMERIC ? constant(number.toString(), type) : type.cast(number.toPlainString());
    }

    /** A quoted constant, as the type that comes next. */
    String constant(String value) {
        return constant(value, type());
    }

    private String constant(String value, PgType type) {
        try {
            if (type == PgTypes.NUMERIC) {
                String number = type.literal(new BigDecimal(value));
                return isSized(type) ? sized(number) : number;
            }
            String literal = type.literal(
                    type == PgTypes.INTERVAL
                            ? millis(value)
                            : type.parser(type.flinkType()).apply(value));
            // A bare number would have another type, or stand for a column's place.
            return type.flinkType().is(LogicalTypeFamily.INTEGER_NUMERIC) ? type.cast(value) : literal;
        } catch (NumberFormatException | DateTimeParseException | BadValue e) {
            throw Untranslatable.part((type == PgTypes.INTERVAL ? "the interval '" : "the value '") + value + "'");
        }
    }

    private long millis(String iso) {
        Duration length = Duration.parse(iso);
        if (length.getNano() % 1_000_000 != 0) {
            throw Untranslatable.part("a constant with microseconds");
        }
        if (iso.contains("D") && operations.shiftsInstants()) {
            throw Untranslatable.part(
                    "both an interval of days and arithmetic on a timestamptz, whose days vary in length");
        }
        return length.toMillis();
    }

    private boolean isSized(PgType type) {
        return type == PgTypes.NUMERIC && text.is('(');
    }

    private String sized(String value) {
        return "CAST(" + value + " AS DECIMAL"
                + text.inParentheses(() -> text.joined(() -> text.number().toString())) + ")";
    }

    /** PostgreSQL quotes the names that are not standard SQL's. */
    private PgType type() {
        if (text.is(Token.QUOTED_NAME)) {
            String name = text.quotedName();
            return PgTypes.LISTED.stream()
                    .filter(type -> type.name().equals(name) && !text.is('.'))
                    .findFirst()
                    .orElseThrow(() -> Untranslatable.part("the type " + (text.skip('.') ? text.quotedName() : name)));
        }
        for (PgType type : PgTypes.LISTED) {
            if (text.skip(type.sqlName().split(" "))) {
                return type;
            }
        }
        text.require(text.skip("character", "varying"));
        return PgTypes.TEXT;
    }
}
