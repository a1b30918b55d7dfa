package dev.weir.engine.format.json;

import dev.weir.engine.format.Bytes;
import dev.weir.engine.format.Limits;
import dev.weir.engine.format.SeenNames;
import dev.weir.engine.format.StorableText;
import dev.weir.engine.format.json.JsonCursor.Malformed;
import dev.weir.engine.format.text.Chunk;
import dev.weir.engine.format.text.Span;
import dev.weir.engine.format.value.BadValue;
import it.unimi.dsi.fastutil.longs.Long2ObjectOpenHashMap;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Finds the wanted fields in objects of one kind. Their keys mostly come in the same order, so each key remembers the
 * one that last followed it, and that guess is checked by comparing two words instead of parsing and looking up a key.
 */
final class JsonObjects {
    private static final int MAX_KEYS = 2 * Limits.COLUMNS;

    /** Everything from the end of one value, or from the opening brace, through the next colon. */
    private static final class Key {
        final byte[] text;
        final int length;
        final long firstWord;
        final long secondWord;
        final long firstMask;
        final long secondMask;
        final int lines;
        final int slot;
        final long inexact;

        @Nullable
        Key next;

        Key(byte[] bytes, int from, int to, int slot, boolean exact) {
            this.slot = slot;
            inexact = exact ? 0 : Span.INEXACT;
            text = Arrays.copyOfRange(bytes, from, to);
            length = to - from;
            firstMask = Bytes.leading(length);
            secondMask = Bytes.leading(length - Long.BYTES);
            firstWord = Bytes.word(bytes, from) & firstMask;
            secondWord = Bytes.word(bytes, from + Long.BYTES) & secondMask;
            lines = Bytes.countLineBreaks(bytes, from, to);
        }

        boolean isAt(byte[] bytes, int at) {
            long difference = (Bytes.word(bytes, at) & firstMask ^ firstWord)
                    | (Bytes.word(bytes, at + Long.BYTES) & secondMask ^ secondWord);
            return difference == 0
                    && (length <= 2 * Long.BYTES
                            || (at + length <= bytes.length && Arrays.equals(bytes, at, at + length, text, 0, length)));
        }
    }

    final SeenNames seen = new SeenNames();

    private final JsonCursor cursor;
    private final JsonNames names;
    private final int[] slots;
    private final Long2ObjectOpenHashMap<Key> known = new Long2ObjectOpenHashMap<>();
    private final Key start = new Key(new byte[Chunk.PADDING], 0, 0, -1, true);

    JsonObjects(JsonCursor cursor, JsonNames names, int[] slots) {
        this.cursor = cursor;
        this.names = names;
        this.slots = slots;
    }

    /** Puts the spans of the object at {@code opening} into cells that start out absent, and gives its end. */
    int read(int opening, long[] cells, int firstCell) {
        byte[] bytes = cursor.bytes;
        int at = opening;
        Key previous = start;
        do {
            Key key = previous.next;
            if (key != null && key.isAt(bytes, at)) {
                cursor.lines += key.lines;
            } else {
                int mark = previous == start ? at : cursor.whitespace(at);
                int after = previous == start ? cursor.whitespace(at + 1) : mark;
                if (bytes[after] == '}') {
                    return after + 1;
                }
                if (previous != start && bytes[mark] != ',') {
                    throw new Malformed("',' or '}' was expected", mark);
                }
                key = lookUp(at, cursor.key(previous == start ? after : mark + 1));
                previous.next = key;
            }
            at = cursor.value(at + key.length, 1);
            if (key.slot >= 0 && (key.inexact == 0 || cells[firstCell + key.slot] <= Span.ABSENT)) {
                cells[firstCell + key.slot] = cursor.span | key.inexact;
            }
            previous = key;
        } while (bytes[at] != '}');
        return at + 1;
    }

    private Key lookUp(int from, int to) {
        byte[] bytes = cursor.bytes;
        long hash = 0;
        for (int at = from; at < to; at += Long.BYTES) {
            hash = Long.rotateLeft((hash + (Bytes.word(bytes, at) & Bytes.leading(to - at))) * 0x9e3779b97f4a7c15L, 29);
        }
        Key key = known.get(hash);
        if (key == null || !key.isAt(bytes, from)) {
            String name = name(bytes, cursor.span);
            int field = names.find(name);
            seen.add(name, field);
            key = new Key(bytes, from, to, field < 0 ? -1 : slots[field], field < 0 || names.isExact(name, field));
            if (known.size() < MAX_KEYS) {
                known.put(hash, key);
            }
        }
        return key;
    }

    private static String name(byte[] bytes, long span) {
        try {
            Chunk text = JsonSyntax.unescapeString(bytes, span);
            return StorableText.of(text.bytes(), text.from(), text.to());
        } catch (BadValue halfACharacter) {
            return StorableText.of(bytes, Span.from(span), Span.to(span));
        }
    }
}
