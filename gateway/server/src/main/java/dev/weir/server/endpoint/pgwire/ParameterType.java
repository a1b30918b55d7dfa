package dev.weir.server.endpoint.pgwire;

import dev.weir.engine.error.ErrorCode;
import dev.weir.engine.error.WeirException;
import dev.weir.engine.pgtype.PgType;
import dev.weir.engine.pgtype.PgTypes;
import dev.weir.engine.postgres.SqlText;
import java.math.BigInteger;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.stream.Collectors;
import org.apache.flink.table.types.logical.LogicalTypeFamily;
import org.jspecify.annotations.Nullable;

/**
 * How a parameter becomes a Flink constant. The constant's type never depends on the value, since a client relies on
 * the columns that it was told of. Types that Flink lacks go as text.
 *
 * @param type that of the value, or of an array's elements
 */
record ParameterType(PgType type, boolean array) {
    private static final String ARRAY = "_array";

    static ParameterType of(int oid) {
        // Some drivers send every small number as a smallint, and their users expect no narrow arithmetic.
        String name = PgTypes.nameOf(oid).replace("int2", "int4");
        return PgTypes.reading(name.replace(ARRAY, ""))
                .map(type -> new ParameterType(type, name.endsWith(ARRAY)))
                .orElse(new ParameterType(PgTypes.TEXT, false));
    }

    /**
     * Some value of the type. It is not NULL where a statement may need a number or a window's length.
     *
     * @param bare whether a whole number must stand without a cast
     */
    String sample(boolean bare) {
        if (isWhole()) {
            return bare ? "1" : type.literal(1);
        }
        return !array && type == PgTypes.INTERVAL ? "INTERVAL '1' SECOND" : literal(null, bare);
    }

    /**
     * An expression by which PostgreSQL gives the value's binary form in hexadecimal, which no setting of the session
     * affects. An array comes as the number of its dimensions and then its elements, with commas between and a dash for
     * NULL.
     */
    String encoding(String parameter) {
        return !array ? hex(parameter) : """
                CASE WHEN %1$s IS NOT NULL THEN pg_catalog.concat(COALESCE(pg_catalog.array_ndims(%1$s), 0), ',',
                    pg_catalog.array_to_string(ARRAY(SELECT %2$s FROM pg_catalog.unnest(%1$s) AS e), ',', '-'))
                END""".formatted(parameter, hex("e"));
    }

    /** @param encoded what {@link #encoding} gave */
    String literal(@Nullable String encoded, boolean bare) {
        if (encoded == null) {
            return array ? "CAST(NULL AS ARRAY<" + type.flinkName() + ">)" : type.cast("NULL");
        }
        if (!array) {
            return bare && isWhole() ? new BigInteger(HexFormat.of().parseHex(encoded)).toString() : scalar(encoded);
        }
        String[] parts = encoded.split(",", -1);
        return switch (parts[0]) {
            // Flink has no literal for an empty array.
            case "0" -> "ARRAY_REMOVE(ARRAY[%1$s], %1$s)".formatted(type.cast("NULL"));
            case "1" ->
                Arrays.stream(parts)
                        .skip(1)
                        .map(element -> element.equals("-") ? type.cast("NULL") : scalar(element))
                        .collect(Collectors.joining(", ", "ARRAY[", "]"));
            default ->
                throw new WeirException(ErrorCode.INVALID_VALUE, "A parameter's array may have only one dimension.");
        };
    }

    private boolean isWhole() {
        return !array && type.flinkType().is(LogicalTypeFamily.INTEGER_NUMERIC);
    }

    /** The binary form of text is in the client's encoding. That of a row has 12 bytes before its first value. */
    private String hex(String value) {
        return type == PgTypes.TEXT ? HexText.encode(value) : """
                CASE WHEN %1$s IS NOT NULL THEN pg_catalog.encode(
                    pg_catalog.substr(pg_catalog.record_send(ROW(%1$s::pg_catalog.%2$s)), 13), 'hex') END""".formatted(value, SqlText.identifier(type.name()));
    }

    private String scalar(String hex) {
        try {
            return type.literalOfBinary(HexFormat.of().parseHex(hex));
        } catch (WeirException misfit) {
            throw new WeirException(ErrorCode.INVALID_VALUE, "A parameter can't go to Flink: " + misfit.getMessage());
        }
    }
}
