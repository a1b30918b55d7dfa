package dev.weir.engine.format.value;

import java.math.BigDecimal;
import org.apache.flink.table.types.logical.LogicalTypeRoot;

final class IntegerParser extends PackingParser {
    private final NumberText text;
    private final int bits;

    IntegerParser(LogicalTypeRoot type, Spellings spellings) {
        text = new NumberText(spellings);
        bits = switch (type) {
            case TINYINT -> Byte.SIZE;
            case SMALLINT -> Short.SIZE;
            case INTEGER, INTERVAL_YEAR_MONTH -> Integer.SIZE;
            default -> Long.SIZE;
        };
    }

    @Override
    public long pack(byte[] bytes, int from, int to, boolean literal) {
        long value = text.scaled(bytes, from, to, 0, literal);
        if (value == NumberText.UNUSUAL) {
            value = whole(text.exact(bytes, from, to, literal, true));
        }
        if (value << -bits >> -bits != value) {
            throw outOfRange();
        }
        return value;
    }

    @Override
    public Object parse(byte[] bytes, int from, int to, boolean literal) {
        long value = pack(bytes, from, to, literal);
        return switch (bits) {
            case Byte.SIZE -> (Object) (byte) value;
            case Short.SIZE -> (Object) (short) value;
            case Integer.SIZE -> (Object) (int) value;
            default -> (Object) value;
        };
    }

    private long whole(BigDecimal number) {
        try {
            return number.longValueExact();
        } catch (ArithmeticException e) {
            throw number.stripTrailingZeros().scale() > 0 ? new BadValue("is not a whole number.") : outOfRange();
        }
    }

    private BadValue outOfRange() {
        long least = -1L << (bits - 1);
        return new BadValue("is outside the range of its type, " + least + " to " + ~least + ".");
    }
}
