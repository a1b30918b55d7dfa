package dev.weir.engine.format.value;

import java.math.BigDecimal;
import java.util.Objects;
import org.apache.flink.table.data.DecimalData;
import org.apache.flink.table.types.logical.DecimalType;

final class DecimalParser extends PackingParser {
    private final NumberText text;
    private final int precision;
    private final int scale;
    private final long bound;

    DecimalParser(DecimalType type, Spellings spellings) {
        text = new NumberText(spellings);
        precision = type.getPrecision();
        scale = type.getScale();
        bound = NumberText.POWERS_OF_TEN[Math.min(precision, NumberText.MAX_LONG_DIGITS)];
    }

    @Override
    public boolean packs() {
        return DecimalData.isCompact(precision);
    }

    @Override
    public long pack(byte[] bytes, int from, int to, boolean literal) {
        long unscaled = text.scaled(bytes, from, to, scale, literal);
        return unscaled > -bound && unscaled < bound
                ? unscaled
                : fit(text.exact(bytes, from, to, literal, scale == 0)).toUnscaledLong();
    }

    @Override
    public Object parse(byte[] bytes, int from, int to, boolean literal) {
        if (packs()) {
            return DecimalData.fromUnscaledLong(pack(bytes, from, to, literal), precision, scale);
        }
        int written = 0;
        while (written < to - from && bytes[to - 1 - written] != text.separator(literal)) {
            written++;
        }
        written = written == to - from ? 0 : Math.min(written, scale);
        long unscaled = text.scaled(bytes, from, to, written, literal);
        return fit(
                unscaled == NumberText.UNUSUAL
                        ? text.exact(bytes, from, to, literal, scale == 0)
                        : BigDecimal.valueOf(unscaled, written));
    }

    private DecimalData fit(BigDecimal written) {
        BigDecimal number = written.scale() > scale || written.signum() == 0 ? written.stripTrailingZeros() : written;
        if (number.scale() > scale) {
            throw new BadValue("has more decimal places than " + typeName() + " keeps.");
        }
        if (number.signum() != 0 && number.precision() - number.scale() > precision - scale) {
            throw new BadValue("is too large for " + typeName() + ".");
        }
        return Objects.requireNonNull(DecimalData.fromBigDecimal(number, precision, scale));
    }

    private String typeName() {
        return "DECIMAL(" + precision + ", " + scale + ")";
    }
}
