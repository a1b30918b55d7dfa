package dev.weir.engine.pgtype;

import dev.weir.engine.error.ErrorCode;
import dev.weir.engine.error.WeirException;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import org.apache.flink.table.data.RowData;
import org.apache.flink.table.types.logical.DecimalType;
import org.apache.flink.table.types.logical.LogicalType;
import org.apache.flink.table.types.logical.LogicalTypeRoot;
import org.jspecify.annotations.Nullable;
import org.postgresql.core.Oid;

/** The list of PostgreSQL's types, and the ways to find one. */
public final class PgTypes {
    /** What stands for a {@code numeric} with no size: 20 digits before the point and 18 after it. */
    public static final DecimalType UNSIZED_NUMBER = new DecimalType(DecimalType.MAX_PRECISION, 18);

    public static final PgType TEXT = new PgText();
    public static final PgType NUMERIC = new PgNumeric();
    public static final PgType INTERVAL = new PgInterval();

    /** The types that Flink has a counterpart for. Where several hold one of Flink's, the first is chosen. */
    public static final List<PgType> LISTED = List.of(
            new PgBool(),
            new PgInt2(),
            new PgInt4(),
            new PgInt8(),
            new PgFloat4(),
            new PgFloat8(),
            NUMERIC,
            TEXT,
            new PgBytea(),
            new PgDate(),
            new PgTime(),
            new PgTimestamp(),
            new PgTimestamptz(),
            INTERVAL);

    /** How Flink's other types are stored. */
    private static final List<PgType> CONTAINERS = List.of(new PgFineTimestamp(), new PgArray(), new PgJsonb());

    private PgTypes() {}

    /** The type that holds Flink's without loss. */
    public static PgType of(LogicalType type) {
        return Stream.concat(LISTED.stream(), CONTAINERS.stream())
                .filter(candidate -> candidate.holds(type))
                .findFirst()
                .orElseThrow(() -> new WeirException(
                                ErrorCode.NOT_SUPPORTED, "PostgreSQL has no type for " + type.asSummaryString() + ".")
                        .withHint("Cast the value to another type."));
    }

    /** The counterpart of Flink's type whatever its precision, or else text. */
    public static PgType holding(LogicalTypeRoot root) {
        return LISTED.stream().filter(type -> type.holds(root)).findFirst().orElse(TEXT);
    }

    /** The listed type that has this name in {@code pg_type}, or that casts from it. */
    public static Optional<PgType> reading(String name) {
        return LISTED.stream()
                .filter(type -> type.name().equals(name) || type.castsFrom().contains(name))
                .findFirst();
    }

    /** Gives one column of a row as text that PostgreSQL reads as a value of its type. */
    public static Function<RowData, @Nullable String> textOf(LogicalType type, int position) {
        RowData.FieldGetter getter = RowData.createFieldGetter(type.copy(true), position);
        Function<Object, String> printer = of(type).printer(type);
        return row -> row.isNullAt(position) ? null : printer.apply(getter.getFieldOrNull(row));
    }

    /** The name of a built-in type, with {@code _array} after it for an array. */
    public static String nameOf(int oid) {
        return Oid.toString(oid).toLowerCase(Locale.ROOT);
    }

    /** The type of a column for Flink's values, with its size. */
    public static String declaration(LogicalType type) {
        return of(type).declaration(type);
    }

    /**
     * The type of a stored stream's column. PostgreSQL would round a time to the declared digits, perhaps into the next
     * window, so it keeps them all and the reader cuts them off. A number of no size is likewise kept as it came.
     */
    public static String inStream(LogicalType type) {
        return declaration(type)
                .replaceFirst("^timestamp\\(\\d\\)", "timestamp")
                .replace(declaration(UNSIZED_NUMBER), "numeric");
    }
}
