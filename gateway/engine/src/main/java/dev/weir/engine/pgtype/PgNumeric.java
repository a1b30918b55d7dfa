package dev.weir.engine.pgtype;

import java.math.BigDecimal;
import java.time.ZoneId;
import java.util.Set;
import java.util.function.Function;
import org.apache.commons.lang3.StringUtils;
import org.apache.flink.table.api.DataTypes;
import org.apache.flink.table.data.DecimalData;
import org.apache.flink.table.types.logical.DecimalType;
import org.apache.flink.table.types.logical.LogicalType;
import org.postgresql.core.Oid;
import org.postgresql.util.ByteConverter;

/** A {@code numeric}. */
final class PgNumeric extends PgType {
    private static final int SCALE_BITS = 11;

    PgNumeric() {
        super(Oid.NUMERIC, "numeric", DataTypes.of(PgTypes.UNSIZED_NUMBER));
    }

    @Override
    public Set<String> castsFrom() {
        return Set.of("money");
    }

    @Override
    public LogicalType columnType(int modifier) {
        if (modifier < 0) {
            return flinkType();
        }
        int whole = Math.max(0, precisionOf(modifier) - scaleOf(modifier));
        int scale = Math.max(0, scaleOf(modifier));
        if (whole + scale <= DecimalType.MAX_PRECISION) {
            return new DecimalType(whole + scale, scale);
        }
        int room = Math.max(DecimalType.MAX_PRECISION - whole, PgTypes.UNSIZED_NUMBER.getScale());
        return new DecimalType(DecimalType.MAX_PRECISION, Math.min(scale, room));
    }

    @Override
    String declaration(LogicalType type) {
        return "numeric(" + ((DecimalType) type).getPrecision() + "," + ((DecimalType) type).getScale() + ")";
    }

    @Override
    public FieldWriter writer(LogicalType type) {
        return new NumericWriter(((DecimalType) type).getPrecision(), ((DecimalType) type).getScale());
    }

    @Override
    public ValueDecoder decoder(LogicalType type, ZoneId zone) {
        return (bytes, at, length) -> decimal(ByteConverter.numeric(bytes, at, length), (DecimalType) type);
    }

    @Override
    public Function<Object, String> printer(LogicalType type) {
        return value -> ((DecimalData) value).toBigDecimal().toPlainString();
    }

    /**
     * The constant is just wide enough. Flink's bare decimals hold only 19 digits, and it reads zero only into a type
     * with a whole digit.
     *
     * @param value a {@code BigDecimal}, since no one type of Flink's holds them all
     */
    @Override
    public String literal(Object value) {
        if (!(value instanceof BigDecimal exact)) {
            throw misfit(value, "DECIMAL");
        }
        BigDecimal number = digitsOf(exact) > DecimalType.MAX_PRECISION ? exact.stripTrailingZeros() : exact;
        number = number.setScale(Math.max(0, number.scale()));
        if (digitsOf(number) > DecimalType.MAX_PRECISION) {
            throw misfit("a number of " + digitsOf(number) + " digits", "DECIMAL");
        }
        return "CAST('%s' AS DECIMAL(%d, %d))".formatted(number.toPlainString(), digitsOf(number), number.scale());
    }

    @Override
    public String literalOfBinary(byte[] binary) {
        return literal(ByteConverter.numeric(binary));
    }

    /** Whether a column's declared size is also one of Flink's. */
    static boolean hasFlinkSize(int modifier) {
        int precision = precisionOf(modifier);
        return modifier >= 0
                && precision <= DecimalType.MAX_PRECISION
                && scaleOf(modifier) >= 0
                && scaleOf(modifier) <= precision;
    }

    private static DecimalData decimal(Number value, DecimalType type) {
        DecimalData decimal = value instanceof BigDecimal exact
                        && (exact.scale() <= type.getScale()
                                || exact.stripTrailingZeros().scale() <= type.getScale())
                ? DecimalData.fromBigDecimal(exact, type.getPrecision(), type.getScale())
                : null;
        if (decimal == null) {
            throw misfit(
                    StringUtils.abbreviate(value.toString(), 80),
                    type.copy(true).asSummaryString());
        }
        return decimal;
    }

    private static int digitsOf(BigDecimal value) {
        return Math.max(value.precision(), value.scale() + (value.signum() == 0 ? 1 : 0));
    }

    /** A numeric's modifier is 4 more than the precision in its high half and a signed scale in its lowest bits. */
    private static int precisionOf(int modifier) {
        return (modifier - 4) >> Short.SIZE;
    }

    private static int scaleOf(int modifier) {
        return (modifier - 4) << (Integer.SIZE - SCALE_BITS) >> (Integer.SIZE - SCALE_BITS);
    }
}
