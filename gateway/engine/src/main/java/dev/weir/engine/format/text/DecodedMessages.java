package dev.weir.engine.format.text;

import dev.weir.engine.format.Limits;
import dev.weir.engine.format.MessageBatch;
import dev.weir.engine.format.Utf8;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/** The rows of a list of messages. A message that is malformed anywhere is one unreadable row. */
final class DecodedMessages extends DecodedRows implements MessageBatch {
    private record Message(byte[] text, @Nullable String problem) {}

    private final IntArrayList messages;

    private DecodedMessages(
            Rows rows, TextLayout layout, WantedColumns columns, IntArrayList messages, IntFunction<String> positions) {
        super(rows, layout, columns, row -> positions.apply(messages.getInt(row)));
        this.messages = messages;
    }

    /** @param single whether each message must give exactly one row */
    static DecodedMessages of(
            List<byte @Nullable []> values,
            IntFunction<String> positions,
            TextLayout layout,
            WantedColumns columns,
            Charset encoding,
            boolean single) {
        List<Message> inputs = new ArrayList<>(values.size());
        int length = 0;
        for (byte[] value : values) {
            Message message = inUtf8(value, encoding);
            inputs.add(message);
            length = Math.addExact(length, message.text().length + 1);
        }
        byte[] bytes = new byte[length + Chunk.PADDING];
        Rows rows = Rows.upTo(Integer.MAX_VALUE, new Chunk(bytes, 0, length, true), columns.width());
        RowScanner scanner = layout.newScanner(columns.slots());
        IntArrayList messages = new IntArrayList(values.size());
        int at = 0;
        for (int index = 0; index < inputs.size(); index++) {
            Message message = inputs.get(index);
            int end = at + message.text().length;
            System.arraycopy(message.text(), 0, bytes, at, message.text().length);
            int first = rows.size();
            String problem = message.problem();
            if (problem == null) {
                int start = layout.isText() ? Utf8.skipByteOrderMark(bytes, at) : at;
                problem = scan(scanner, new Chunk(bytes, start, end, true), rows);
            }
            if (single && rows.size() > first + 1) {
                problem = "The row is more than one JSON object.";
            }
            if (problem != null) {
                rows.truncate(first);
                rows.addUnreadable(at, end, 0, problem);
            }
            while (messages.size() < rows.size()) {
                messages.add(index);
            }
            at = end + 1;
        }
        columns.readValues(rows, layout.newSyntax());
        return new DecodedMessages(rows, layout, columns, messages, positions);
    }

    private static @Nullable String scan(RowScanner scanner, Chunk message, Rows rows) {
        int first = rows.size();
        scanner.state = RowScanner.BETWEEN_ROWS;
        scanner.scan(message, rows);
        for (int row = first; row < rows.size(); row++) {
            if (rows.problem(row) != null) {
                return rows.problem(row);
            }
        }
        return rows.size() == first ? "The message holds no row." : null;
    }

    private static Message inUtf8(byte @Nullable [] value, Charset encoding) {
        if (value == null) {
            return new Message(new byte[0], "The message has no value: it is a tombstone.");
        }
        byte[] text = value;
        if (!encoding.equals(StandardCharsets.UTF_8)) {
            try {
                text = encoding.newDecoder()
                        .decode(ByteBuffer.wrap(value))
                        .toString()
                        .getBytes(StandardCharsets.UTF_8);
            } catch (CharacterCodingException e) {
                return new Message(value, "The message is not in the declared encoding, " + encoding + ".");
            }
        }
        return new Message(text, text.length > Limits.ROW_BYTES ? Limits.ROW_TOO_LONG : null);
    }

    @Override
    public int message(int index) {
        return messages.getInt(index);
    }
}
