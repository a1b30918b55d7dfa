package dev.weir.engine.scalar;

import dev.weir.engine.error.ErrorCode;
import dev.weir.engine.error.WeirException;
import java.io.Serializable;
import java.math.RoundingMode;
import java.time.ZoneId;
import java.util.List;
import java.util.function.Function;
import org.apache.flink.table.data.ArrayData;
import org.apache.flink.table.data.GenericArrayData;
import org.apache.flink.table.data.GenericRowData;
import org.apache.flink.table.types.logical.LogicalType;
import org.jspecify.annotations.Nullable;

/**
 * The functions that Weir computes itself, because Flink's answers are not PostgreSQL's. Stored plans name them and
 * their variants, so neither may be renamed.
 */
@SuppressWarnings("ImmutableEnumChecker")
public enum Scalar {
    CAST(Casts::of),
    TRY_CAST(Casts::orNull),
    /** The variant is the name of a function of doubles. */
    MATH(NumberFunctions::math),
    SIGN(NumberFunctions::sign),
    /** Turns -0 into 0. */
    UNSIGNED_ZERO(NumberFunctions::unsignedZero),
    ROUND(call -> NumberFunctions.toPlaces(call, RoundingMode.HALF_UP)),
    TRUNCATE(call -> NumberFunctions.toPlaces(call, RoundingMode.DOWN)),
    /** Skips NULLs. */
    GREATEST(call -> NumberFunctions.extreme(1)),
    /** Skips NULLs. */
    LEAST(call -> NumberFunctions.extreme(-1)),
    /** The variant is the name of a function of text. */
    TEXT(TextFunctions::of),
    /** The variant is {@code LIKE} or {@code SIMILAR}. */
    MATCHES(Patterns::matches),
    /** Checks a regular expression, and gives it in Java's spelling. */
    REGEX(call -> Patterns.regex()),
    REGEXP_INSTR(call -> Patterns.place()),
    REGEXP_REPLACE(call -> Patterns.replace()),
    /** The variant is the unit, here and in the next three. */
    EXTRACT(TimeFunctions::extract),
    FLOOR(call -> TimeFunctions.toUnit(call, false)),
    CEIL(call -> TimeFunctions.toUnit(call, true)),
    UNITS_BETWEEN(TimeFunctions::unitsBetween),
    ADD_MONTHS(TimeFunctions::addMonths),
    FROM_SECONDS(call -> TimeFunctions.fromSeconds()),
    READ_TIME(PatternedTimes::new),
    KNOWN_ZONE(call -> TimeFunctions.knownZone()),
    /** Fails on a time that no literal can hold. */
    IN_LITERAL_YEARS(TimeFunctions::inLiteralYears),
    /** Gives its argument. The variant tells it from other calls that are written the same. */
    DRAW(call -> arguments -> arguments[0]),
    /** Takes an array of rows, and puts a row of NULLs in the place of each NULL. */
    ROWS_OF_NULLS(Scalar::rowsOfNulls),
    /** Takes the count of a scalar subquery's rows. */
    AT_MOST_ONE_ROW(call -> Scalar::atMostOneRow);

    /** One use of a function. */
    record Call(String variant, List<LogicalType> operands, LogicalType result, ZoneId zone) implements Serializable {}

    /** Works on values in Flink's internal form, on one thread. */
    interface Body {
        @Nullable
        Object apply(Object[] arguments);
    }

    private final Function<Call, Body> bodies;

    Scalar(Function<Call, Body> bodies) {
        this.bodies = bodies;
    }

    Body bodyFor(Call call) {
        return bodies.apply(call);
    }

    private static Body rowsOfNulls(Call call) {
        List<LogicalType> fields = call.result().getChildren().get(0).getChildren();
        return arguments -> {
            var rows = (ArrayData) arguments[0];
            Object[] whole = new Object[rows.size()];
            for (int i = 0; i < whole.length; i++) {
                if (rows.isNullAt(i) && !fields.stream().allMatch(LogicalType::isNullable)) {
                    throw new IllegalArgumentException("an array to unnest has a NULL row, whose fields are NOT NULL");
                }
                whole[i] = rows.isNullAt(i) ? new GenericRowData(fields.size()) : rows.getRow(i, fields.size());
            }
            return new GenericArrayData(whole);
        };
    }

    private static Object atMostOneRow(Object[] count) {
        if ((Long) count[0] > 1) {
            throw new WeirException(ErrorCode.INVALID_VALUE, "A subquery that stands for a value gave several rows.");
        }
        return true;
    }

    boolean isNullOnNull() {
        return this != GREATEST && this != LEAST;
    }
}
