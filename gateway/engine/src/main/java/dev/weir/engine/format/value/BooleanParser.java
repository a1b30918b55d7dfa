package dev.weir.engine.format.value;

import java.nio.charset.StandardCharsets;
import java.util.Locale;

final class BooleanParser extends PackingParser {
    @Override
    public long pack(byte[] bytes, int from, int to, boolean literal) {
        if (literal && bytes[from] > '9') {
            return bytes[from] == 't' ? 1 : 0;
        }
        return switch (new String(bytes, from, to - from, StandardCharsets.ISO_8859_1).toLowerCase(Locale.ROOT)) {
            case "true", "t", "yes", "y", "1" -> 1;
            case "false", "f", "no", "n", "0" -> 0;
            default -> throw new BadValue("is neither true nor false.");
        };
    }

    @Override
    public Object parse(byte[] bytes, int from, int to, boolean literal) {
        return pack(bytes, from, to, literal) != 0;
    }
}
