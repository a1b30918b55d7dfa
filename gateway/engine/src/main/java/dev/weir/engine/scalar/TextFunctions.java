package dev.weir.engine.scalar;

import dev.weir.engine.error.ErrorCode;
import dev.weir.engine.error.WeirException;
import dev.weir.engine.scalar.Scalar.Body;
import dev.weir.engine.scalar.Scalar.Call;
import java.util.function.Function;
import java.util.function.IntUnaryOperator;
import org.apache.flink.table.data.StringData;
import org.apache.flink.table.data.binary.BinaryStringData;

/** Functions of text, as PostgreSQL has them: by whole characters, and with its answers at the edges. */
final class TextFunctions {
    /** What padding may make, so that one row can't exhaust the heap. */
    private static final int MAX_PADDED_CHARACTERS = 10_000_000;

    private TextFunctions() {}

    static Body of(Call call) {
        return switch (call.variant()) {
            case "ASCII" -> a -> text(a[0]).isEmpty() ? 0 : text(a[0]).codePointAt(0);
            case "UPPER" ->
                a -> isAscii(a[0]) ? ((BinaryStringData) a[0]).toUpperCase() : map(a[0], Character::toUpperCase);
            case "LOWER" ->
                a -> isAscii(a[0]) ? ((BinaryStringData) a[0]).toLowerCase() : map(a[0], Character::toLowerCase);
            default -> {
                Function<Object[], String> function = named(call.variant());
                yield arguments -> StringData.fromString(function.apply(arguments));
            }
        };
    }

    private static Function<Object[], String> named(String name) {
        return switch (name) {
            case "SUBSTRING" ->
                a -> a.length == 2 ? from(text(a[0]), whole(a[1])) : substring(text(a[0]), whole(a[1]), whole(a[2]));
            case "LEFT" -> a -> slice(text(a[0]), 0, whole(a[1]) < 0 ? length(text(a[0])) + whole(a[1]) : whole(a[1]));
            case "RIGHT" -> a -> from(text(a[0]), 1 + (whole(a[1]) < 0 ? 0 : length(text(a[0]))) - whole(a[1]));
            case "OVERLAY" -> TextFunctions::overlay;
            case "LPAD" -> a -> padding(a) + slice(text(a[0]), 0, whole(a[1]));
            case "RPAD" -> a -> slice(text(a[0]), 0, whole(a[1])) + padding(a);
            case "LTRIM" -> a -> trim(text(a[0]), text(a[1]), true, false);
            case "RTRIM" -> a -> trim(text(a[0]), text(a[1]), false, true);
            case "BTRIM" -> a -> trim(text(a[0]), text(a[1]), true, true);
            case "REPLACE" ->
                a -> text(a[1]).isEmpty() ? text(a[0]) : text(a[0]).replace(text(a[1]), text(a[2]));
            case "TRANSLATE" -> a -> translate(text(a[0]), text(a[1]), text(a[2]));
            case "INITCAP" -> a -> initcap(text(a[0]));
            case "CHR" -> a -> character(((Number) a[0]).longValue());
            default -> throw new IllegalArgumentException(name);
        };
    }

    private static String text(Object value) {
        return value.toString();
    }

    /** Held to a range in which sums of places can't overflow. */
    private static long whole(Object value) {
        return Math.max(Integer.MIN_VALUE, Math.min(Integer.MAX_VALUE, ((Number) value).longValue()));
    }

    private static int length(String text) {
        return text.codePointCount(0, text.length());
    }

    /** The characters that the text has from one index up to another, counted from 0. */
    private static String slice(String text, long from, long to) {
        int start = (int) Math.min(length(text), Math.max(0, from));
        int end = (int) Math.min(length(text), Math.max(start, to));
        return text.substring(text.offsetByCodePoints(0, start), text.offsetByCodePoints(0, end));
    }

    private static String from(String text, long place) {
        return slice(text, place - 1, text.length());
    }

    private static String substring(String text, long place, long count) {
        if (count < 0) {
            throw new WeirException(ErrorCode.INVALID_VALUE, "A substring can't have the length " + count + ".");
        }
        return slice(text, place - 1, place - 1 + count);
    }

    private static String overlay(Object[] a) {
        long place = whole(a[2]);
        long count = a.length > 3 ? whole(a[3]) : length(text(a[1]));
        return substring(text(a[0]), 1, place - 1) + text(a[1]) + from(text(a[0]), place + count);
    }

    private static String padding(Object[] a) {
        long missing = whole(a[1]) - length(text(a[0]));
        String fill = text(a[2]);
        if (missing <= 0 || fill.isEmpty()) {
            return "";
        }
        if (missing > MAX_PADDED_CHARACTERS) {
            throw new WeirException(
                    ErrorCode.LIMIT_EXCEEDED, "Text can't be padded with more than 10,000,000 characters.");
        }
        return slice(fill.repeat((int) missing / length(fill) + 1), 0, missing);
    }

    private static String trim(String text, String characters, boolean leading, boolean trailing) {
        int start = 0;
        int end = text.length();
        while (leading && start < end && characters.indexOf(text.codePointAt(start)) >= 0) {
            start = text.offsetByCodePoints(start, 1);
        }
        while (trailing && start < end && characters.indexOf(text.codePointBefore(end)) >= 0) {
            end = text.offsetByCodePoints(end, -1);
        }
        return text.substring(start, end);
    }

    private static String translate(String text, String from, String to) {
        StringBuilder result = new StringBuilder();
        text.codePoints().forEach(character -> {
            int found = from.indexOf(character);
            int index = found < 0 ? -1 : from.codePointCount(0, found);
            result.append(index < 0 ? Character.toString(character) : slice(to, index, index + 1L));
        });
        return result.toString();
    }

    private static String initcap(String text) {
        StringBuilder result = new StringBuilder();
        boolean inWord = false;
        for (int character : text.codePoints().toArray()) {
            result.appendCodePoint(inWord ? Character.toLowerCase(character) : Character.toUpperCase(character));
            inWord = Character.isLetterOrDigit(character);
        }
        return result.toString();
    }

    private static String character(long code) {
        if (code < 0
                || code > Character.MAX_CODE_POINT
                || (code >= Character.MIN_SURROGATE && code <= Character.MAX_SURROGATE)) {
            throw new WeirException(ErrorCode.INVALID_VALUE, "No character has the code " + code + ".");
        }
        return Character.toString((int) code);
    }

    private static boolean isAscii(Object value) {
        BinaryStringData text = (BinaryStringData) value;
        return text.numChars() == text.getSizeInBytes();
    }

    private static StringData map(Object value, IntUnaryOperator mapping) {
        int[] characters = text(value).codePoints().map(mapping).toArray();
        return StringData.fromString(new String(characters, 0, characters.length));
    }
}
