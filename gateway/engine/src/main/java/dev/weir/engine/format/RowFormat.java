package dev.weir.engine.format;

import dev.weir.engine.error.ErrorCode;
import dev.weir.engine.error.WeirException;
import dev.weir.engine.format.value.Spellings;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.flink.table.types.DataType;
import org.apache.flink.table.types.logical.RowType;
import org.jspecify.annotations.Nullable;

/** How a stream's bytes become rows. Safe to share between threads. */
public final class RowFormat {
    /** The formats that wrap each change of a row in JSON. */
    private static final Map<String, Function<FormatOptions, Envelope>> ENVELOPES = Map.of(
            "debezium-json",
            DebeziumEnvelope::new,
            "canal-json",
            CanalEnvelope::new,
            "maxwell-json",
            options -> new MaxwellEnvelope(),
            "ogg-json",
            options -> new OggEnvelope());

    /** The formats of rows that are only ever added. */
    public static final List<String> PLAIN = List.of("csv", "json", "raw");

    /** Every format that a job may read. */
    public static final List<String> NAMES =
            Stream.concat(PLAIN.stream(), ENVELOPES.keySet().stream().sorted()).toList();

    /**
     * What is asked of a format of changes.
     *
     * @param key the declared columns by which changes replace rows; empty if each must take the old row back
     * @param withMetadata whether {@link MessageBatch#metadata} will be called
     */
    public record Changes(List<Integer> key, boolean withMetadata) {
        public static final Changes RETRACTING = new Changes(List.of(), false);
    }

    private final Format format;

    /** Those of a record, which in a format of changes is the envelope. */
    private final Columns columns;

    private final @Nullable ChangeDecoder changes;
    private final Charset encoding;
    private final String prefix;

    private RowFormat(Map<String, String> all, Columns declared, ZoneId zone, Changes asked) {
        String name = nameIn(all);
        prefix = prefixIn(all);
        FormatOptions options = new FormatOptions(all, prefix);
        Spellings spellings = options.spellings(zone);
        boolean ignoresParseErrors = options.flag("ignore-parse-errors");
        Charset charset = options.encoding(name.equals("raw") ? "charset" : "encoding");
        Envelope envelope = envelopeOf(all, options);
        if (envelope == null) {
            columns = declared;
            changes = null;
            format = switch (name) {
                case "csv" -> CsvFormat.of(options, spellings, columns, ignoresParseErrors);
                case "json" -> JsonFormat.of(options, spellings, columns, ignoresParseErrors);
                default -> RawFormat.of(options, spellings, columns.declared());
            };
        } else {
            RowType fields = envelope.fields();
            int count = asked.withMetadata() ? fields.getFieldCount() : envelope.essentialFields();
            columns = new Columns(fields, IntStream.range(0, count).boxed().toList());
            changes = new ChangeDecoder(envelope, options, spellings, declared, asked.key());
            Spellings inUtc = new FormatOptions(Map.of(), prefix).spellings(ZoneOffset.UTC);
            format = new JsonFormat(new JsonNames(fields.getFieldNames()), inUtc, false);
        }
        encoding = format.messageLayout().isText() ? charset : StandardCharsets.UTF_8;
        options.refuseUnknown();
        // Refuses the types that the format can't hold.
        columns.all().newReaders(format.messageLayout().newSyntax());
    }

    public static RowFormat of(Map<String, String> options, RowType declared, List<Integer> wanted, ZoneId zone) {
        return of(options, declared, wanted, zone, Changes.RETRACTING);
    }

    /**
     * @param wanted the declared columns that rows are to have, by index
     * @param zone the zone of times that name none
     * @throws WeirException if an option or a column's type is not valid for the format
     */
    public static RowFormat of(
            Map<String, String> options, RowType declared, List<Integer> wanted, ZoneId zone, Changes changes) {
        if (!NAMES.contains(nameIn(options))) {
            throw new WeirException(
                    ErrorCode.INVALID_OPTION,
                    "The option 'format' must be one of '" + String.join("', '", NAMES) + "'.");
        }
        if (declared.getFieldCount() > Limits.COLUMNS) {
            throw new WeirException(
                    ErrorCode.LIMIT_EXCEEDED,
                    "The stream has " + declared.getFieldCount() + " columns; the limit is " + Limits.COLUMNS + ".");
        }
        return new RowFormat(options, new Columns(declared, wanted), zone, changes);
    }

    /** Empty if a table's options name no format. */
    public static String nameIn(Map<String, String> options) {
        return options.getOrDefault("format", options.getOrDefault("value.format", ""));
    }

    /** What the format's own options start with. */
    public static String prefixIn(Map<String, String> options) {
        return (options.containsKey("format") ? "" : "value.") + nameIn(options) + ".";
    }

    /** Whether the option belongs to some format of values, which then checks it. */
    public static boolean isOption(String key) {
        return NAMES.stream().anyMatch(name -> key.startsWith(name + ".") || key.startsWith("value." + name + "."));
    }

    public static boolean holdsChanges(Map<String, String> options) {
        return ENVELOPES.containsKey(nameIn(options));
    }

    /** What the format can tell about each row beside its columns, by key. */
    public static Map<String, DataType> metadata(Map<String, String> options) {
        Envelope envelope = envelopeOf(options, new FormatOptions(options, prefixIn(options)));
        Map<String, DataType> types = new TreeMap<>();
        if (envelope != null) {
            envelope.metadata().forEach((key, metadata) -> types.put(key, metadata.type()));
        }
        return types;
    }

    private static @Nullable Envelope envelopeOf(Map<String, String> all, FormatOptions options) {
        var maker = ENVELOPES.get(nameIn(all));
        return maker == null ? null : maker.apply(options);
    }

    public static boolean ignoresParseErrors(Map<String, String> options) {
        return new FormatOptions(options, prefixIn(options)).flag("ignore-parse-errors");
    }

    /**
     * @param values null for a tombstone
     * @param positions names the message with a given index
     */
    public MessageBatch decode(List<byte @Nullable []> values, IntFunction<String> positions) {
        MessageBatch records = DecodedMessages.of(values, positions, format.messageLayout(), columns, encoding);
        // A tombstone follows each delete, so that Kafka may compact the key away.
        return changes == null
                ? records
                : changes.decode(records, records::message, index -> values.get(records.message(index)) == null);
    }

    /** The rows that a file's records stand for. A change can be several, or none. */
    public RowBatch rowsOf(RowBatch records) {
        return changes == null ? records : changes.decode(records, index -> index, index -> false);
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
        return changes == null ? names.notices(columns.declared().getFieldNames()) : List.of();
    }
}
