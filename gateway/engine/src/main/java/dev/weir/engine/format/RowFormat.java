package dev.weir.engine.format;

import dev.weir.engine.error.ErrorCode;
import dev.weir.engine.error.WeirException;
import dev.weir.engine.format.value.Spellings;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.time.ZoneId;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import org.apache.flink.table.types.logical.RowType;
import org.jspecify.annotations.Nullable;

/** How a stream's bytes become rows. Safe to share between threads. */
public final class RowFormat {
    private final Format format;
    private final Columns columns;
    private final Charset encoding;
    private final String prefix;
    private final boolean ignoresParseErrors;

    private RowFormat(String name, String prefix, Map<String, String> all, Columns columns, ZoneId zone) {
        FormatOptions options = new FormatOptions(all, prefix);
        Spellings spellings = options.spellings(zone);
        this.columns = columns;
        this.prefix = prefix;
        encoding = options.encoding();
        ignoresParseErrors = options.flag("ignore-parse-errors");
        format = name.equals("csv")
                ? CsvFormat.of(options, spellings, columns, ignoresParseErrors)
                : JsonFormat.of(options, spellings, columns, ignoresParseErrors);
        options.refuseUnknown();
        // Refuses the types that the format can't hold.
        columns.all().newReaders(format.messageLayout().newSyntax());
    }

    /**
     * @param wanted the declared columns that rows are to have, by index
     * @param zone the zone of times that name none
     * @throws WeirException if an option or a column's type is not valid for the format
     */
    public static RowFormat of(Map<String, String> options, RowType declared, List<Integer> wanted, ZoneId zone) {
        String side = options.containsKey("format") ? "" : "value.";
        String name = options.get(side + "format");
        if (name == null || !(name.equals("csv") || name.equals("json"))) {
            throw new WeirException(ErrorCode.INVALID_OPTION, "The option 'format' must be 'csv' or 'json'.");
        }
        if (declared.getFieldCount() > Limits.COLUMNS) {
            throw new WeirException(
                    ErrorCode.LIMIT_EXCEEDED,
                    "The stream has " + declared.getFieldCount() + " columns; the limit is " + Limits.COLUMNS + ".");
        }
        return new RowFormat(name, side + name + ".", options, new Columns(declared, wanted), zone);
    }

    public boolean ignoresParseErrors() {
        return ignoresParseErrors;
    }

    /**
     * @param values null for a tombstone
     * @param positions names the message with a given index
     */
    public MessageBatch decode(List<byte @Nullable []> values, IntFunction<String> positions) {
        return DecodedMessages.of(values, positions, format.messageLayout(), columns, encoding);
    }

    /** Files must be turned from this into UTF-8 before they are cut into chunks. */
    public Charset encoding() {
        return encoding;
    }

    public WeirException wrongEncoding(String file) {
        return new WeirException(ErrorCode.UNREADABLE_ROW, "The file " + file + " is not text in " + encoding + ".")
                .withHint(FormatOptions.encodingAdvice(prefix));
    }

    /**
     * @param head the file's first chunk, which the decoder must be given too
     * @param names collects the keys of JSON rows, for {@link #notices}
     */
    public FileDecoder open(String file, Chunk head, SeenNames names) {
        byte[] bytes = head.bytes();
        if (bytes[0] == (byte) 0xff && bytes[1] == (byte) 0xfe
                || bytes[0] == (byte) 0xfe && bytes[1] == (byte) 0xff
                || head.length() >= 6 && (bytes[1] | bytes[3] | bytes[5]) == 0 && bytes[0] != 0) {
            throw wrongEncoding(file).withDetail("It starts as UTF-16 does.");
        }
        if (bytes[0] == 0x1f && bytes[1] == (byte) 0x8b || bytes[0] == 'P' && bytes[1] == 'K' && bytes[2] == 3) {
            throw new WeirException(
                            ErrorCode.UNREADABLE_ROW, "The file " + file + " is an archive or a workbook, not text.")
                    .withHint("Unpack it or save it as text. A gzip file only needs a name that ends in .gz.");
        }
        if (isMisreadUtf8(head)) {
            throw wrongEncoding(file).withDetail("It is UTF-8.");
        }
        Preamble preamble = format.readPreamble(file, head.startingAt(Utf8.skipByteOrderMark(bytes, 0)));
        return new FileDecoder(file, preamble, columns, names);
    }

    /** A one-byte encoding takes any bytes, and would turn "é" into "Ã©" without complaint. */
    private boolean isMisreadUtf8(Chunk head) {
        if (!encoding.canEncode() || encoding.newEncoder().maxBytesPerChar() > 1) {
            return false;
        }
        byte[] stored = new String(head.bytes(), 0, head.to(), StandardCharsets.UTF_8).getBytes(encoding);
        byte[] padded = Chunk.copyOf(stored, 0, stored.length, true).bytes();
        return stored.length < head.to() && Utf8.firstUnstorable(padded, 0, stored.length) == stored.length;
    }

    /** What to tell the user once all files are read. */
    public List<String> notices(SeenNames names) {
        return names.notices(columns.declared().getFieldNames());
    }
}
