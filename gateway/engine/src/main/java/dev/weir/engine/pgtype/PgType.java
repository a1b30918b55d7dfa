package dev.weir.engine.pgtype;

import dev.weir.engine.error.ErrorCode;
import dev.weir.engine.error.WeirException;
import dev.weir.engine.format.FormatOptions;
import dev.weir.engine.format.text.Chunk;
import dev.weir.engine.format.value.Spellings;
import dev.weir.engine.format.value.ValueParser;
import java.nio.charset.StandardCharsets;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import org.apache.flink.table.types.DataType;
import org.apache.flink.table.types.logical.LogicalType;
import org.apache.flink.table.types.logical.LogicalTypeRoot;

/**
 * One of PostgreSQL's types. Each codec is made once for a column's Flink type, which gives its precision, and serves
 * one thread. None sees a NULL, and Flink's values are in their internal form.
 */
public abstract class PgType {
    private static final Spellings SPELLINGS =
            Spellings.of(new FormatOptions(Map.of("decimal-separator", "."), ""), ZoneOffset.UTC);

    private final int oid;
    private final String sqlName;
    private final LogicalType flinkType;
    private final List<LogicalTypeRoot> alsoHolds;

    /**
     * @param sqlName as {@code format_type} spells it without a size
     * @param flinkType that of a value with no declared size
     * @param alsoHolds Flink's other types that are stored as this one
     */
    PgType(int oid, String sqlName, DataType flinkType, LogicalTypeRoot... alsoHolds) {
        this.oid = oid;
        this.sqlName = sqlName;
        this.flinkType = flinkType.getLogicalType();
        this.alsoHolds = List.of(alsoHolds);
    }

    public final int oid() {
        return oid;
    }

    /** Its name in {@code pg_type}, such as {@code int4}. */
    public final String name() {
        return PgTypes.nameOf(oid);
    }

    public final String sqlName() {
        return sqlName;
    }

    public final LogicalType flinkType() {
        return flinkType;
    }

    /** How Flink's {@code CAST} spells the type. */
    public String flinkName() {
        return flinkType.asSummaryString();
    }

    /** @param modifier {@code atttypmod}: -1 where the column's declaration gave no size */
    public LogicalType columnType(int modifier) {
        return flinkType;
    }

    /** The names of the other types that are read by a cast to this one. */
    public Set<String> castsFrom() {
        return Set.of();
    }

    final boolean holds(LogicalTypeRoot root) {
        return flinkType.is(root) || alsoHolds.contains(root);
    }

    /** Whether Flink's values of the type are stored as this one, without loss. */
    boolean holds(LogicalType type) {
        return holds(type.getTypeRoot());
    }

    /** The type of a column for them, with its size. */
    String declaration(LogicalType type) {
        return sqlName;
    }

    /** Writes the binary form. */
    public abstract FieldWriter writer(LogicalType type);

    /** Reads the binary form. */
    public abstract ValueDecoder decoder(LogicalType type, ZoneId zone);

    /** Writes text that PostgreSQL reads the same whatever its settings. */
    public Function<Object, String> printer(LogicalType type) {
        return Object::toString;
    }

    /** Reads the text that PostgreSQL prints in the ISO style, and raises {@link BadValue} unless it fits exactly. */
    public Function<String, Object> parser(LogicalType type) {
        ValueParser parser = ValueParser.of(type, SPELLINGS).orElseThrow();
        return text -> {
            byte[] bytes = text.getBytes(StandardCharsets.UTF_8);
            return parser.parse(Arrays.copyOf(bytes, bytes.length + Chunk.PADDING), 0, bytes.length, true);
        };
    }

    /** A constant in Flink's SQL, for a value of {@link #flinkType}. */
    public String literal(Object value) {
        return value.toString();
    }

    /** @throws WeirException if Flink can't hold the value */
    public String literalOfBinary(byte[] binary) {
        return literal(Objects.requireNonNull(decoder(flinkType, ZoneOffset.UTC).decode(binary, 0, binary.length)));
    }

    /** An expression of Flink's as this type. */
    public final String cast(String expression) {
        return "CAST(" + expression + " AS " + flinkName() + ")";
    }

    static String quoted(Object text) {
        return "'" + text.toString().replace("'", "''") + "'";
    }

    static WeirException misfit(Object value, String type) {
        return new WeirException(ErrorCode.UNREADABLE_ROW, value + " does not fit " + type + ".");
    }
}
