package dev.weir.engine.connector.datagen;

import dev.weir.engine.format.RowBatch;
import dev.weir.engine.format.RowJson;
import dev.weir.engine.reader.FetchContext;
import dev.weir.engine.reader.Fetched;
import dev.weir.engine.reader.FlushRequest;
import dev.weir.engine.reader.PartitionQueue;
import dev.weir.engine.reader.StateText;
import dev.weir.engine.reader.StreamDefinition;
import dev.weir.engine.reader.StreamOptions;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.LongFunction;
import java.util.stream.LongStream;
import org.apache.flink.configuration.ConfigOption;
import org.apache.flink.configuration.ConfigOptions;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.connector.datagen.table.RandomGeneratorVisitor;
import org.apache.flink.shaded.guava33.com.google.common.primitives.Ints;
import org.apache.flink.streaming.api.functions.source.datagen.DataGenerator;
import org.apache.flink.table.data.DecimalData;
import org.apache.flink.table.data.GenericRowData;
import org.apache.flink.table.data.RowData;
import org.apache.flink.table.data.StringData;
import org.apache.flink.table.data.utils.ProjectedRowData;
import org.apache.flink.table.types.logical.LogicalType;
import org.apache.flink.table.types.logical.RowType.RowField;
import org.apache.flink.table.types.logical.utils.LogicalTypeChecks;
import org.jspecify.annotations.Nullable;

/** Makes up the rows of a {@code datagen} table. A sequence follows from the row's number; the rest is Flink's dice. */
public record DatagenFetcher(FetchContext context, StreamDefinition stream) {
    static final String ROW_COUNT = "number-of-rows";
    private static final ConfigOption<Long> ROWS_PER_SECOND =
            ConfigOptions.key("rows-per-second").longType().defaultValue(10_000L);
    private static final int BATCH_ROWS = 4096;
    private static final long TICK_MILLIS = 50;
    private static final Object TOO_LARGE = new Object();

    /**
     * @param next the number of the next row
     * @param ahead where parallel tasks had got to, each of which took every n-th number; mostly empty
     */
    public record Position(long next, List<Long> ahead) {
        boolean hasMade(long number) {
            return !ahead.isEmpty() && number < ahead.get((int) (number % ahead.size()));
        }
    }

    static long rowsPerSecond(StreamDefinition stream) {
        StreamOptions options = new StreamOptions(stream.options());
        long rate = options.require(ROWS_PER_SECOND);
        if (rate < 1) {
            throw options.invalid(ROWS_PER_SECOND.key()).withDetail("It must be at least 1.");
        }
        return rate;
    }

    /** The rows end with the shortest sequence. */
    static long rowCount(StreamDefinition stream) {
        long count = number(stream, ROW_COUNT).orElse(Long.MAX_VALUE);
        for (String column : stream.columns().getFieldNames()) {
            Optional<Long> start = sequenceStart(stream, column);
            if (start.isPresent()) {
                long end = number(stream, "fields." + column + ".end").orElseThrow();
                BigInteger length = BigInteger.valueOf(end)
                        .subtract(BigInteger.valueOf(start.get()))
                        .add(BigInteger.ONE);
                count = length.min(BigInteger.valueOf(count)).longValue();
            }
        }
        return count;
    }

    /** Empty for a random column. */
    public static Optional<Long> sequenceStart(StreamDefinition stream, String column) {
        return "sequence".equals(stream.options().get("fields." + column + ".kind"))
                ? number(stream, "fields." + column + ".start")
                : Optional.empty();
    }

    private static Optional<Long> number(StreamDefinition stream, String key) {
        return new StreamOptions(stream.options())
                .get(ConfigOptions.key(key).longType().noDefaultValue());
    }

    void run() throws Exception {
        PartitionQueue queue = context.onlyQueue();

        Position from = context.onlyPosition(Position.class).orElse(new Position(0, List.of()));
        List<LongFunction<@Nullable Object>> columns = new ArrayList<>();
        for (RowField field : stream.columns().getFields()) {
            columns.add(valuesOf(field));
        }
        Map<String, String> stopAt = stream.isLive() ? context.stopAt() : null;
        long end = stopAt == null ? rowCount(stream) : repeatable(stopAt.get(FetchContext.ONLY_PARTITION));
        if (stopAt != null && end == 0) {
            queue.put(new Fetched.Lost(0));
        }
        long rate = stopAt != null ? Long.MAX_VALUE : rowsPerSecond(stream);
        long began = System.currentTimeMillis();
        FlushRequest served = FlushRequest.NONE;
        for (long next = from.next(); next < end; ) {
            FlushRequest request = context.buffer().flushRequest();
            // The first second's rows come at once, as they do in Flink.
            double due = (System.currentTimeMillis() - began + 1000) / 1000.0 * rate - (next - from.next());
            long count = (long) Math.min(due, Math.min(BATCH_ROWS, end - next));
            if (count > 0) {
                long[] numbers = LongStream.range(next, next + count)
                        .filter(number -> !from.hasMade(number))
                        .toArray();
                next += count;
                Position after = new Position(next, from.ahead());
                queue.put(new Fetched.Rows(new Made(numbers, columns), () -> StateText.write(after), false));
            }
            if (!request.equals(served)) {
                served = request;
                queue.put(new Fetched.Served(request));
            }
            if (count < BATCH_ROWS && next < end) {
                context.buffer().rest(TICK_MILLIS);
            }
        }
    }

    /** How many of the rows before a position can be made again. Random ones can't. */
    private long repeatable(@Nullable String position) {
        boolean fixed = stream.columns(context.read().columns().wanted()).getFieldNames().stream()
                .allMatch(column -> sequenceStart(stream, column).isPresent());
        return fixed && position != null
                ? StateText.read(position, Position.class).next()
                : 0;
    }

    private LongFunction<@Nullable Object> valuesOf(RowField field) throws Exception {
        Optional<Long> start = sequenceStart(stream, field.getName());
        if (start.isPresent()) {
            long first = start.get();
            return number -> inSequence(field.getType(), first + number);
        }
        DataGenerator<?> random = field.getType()
                .accept(new RandomGeneratorVisitor(field.getName(), Configuration.fromMap(stream.options())))
                .getGenerator();
        random.open(field.getName(), null, null);
        return number -> random.next();
    }

    private static Object inSequence(LogicalType type, long value) {
        return switch (type.getTypeRoot()) {
            case CHAR, VARCHAR -> StringData.fromString(Long.toString(value));
            case BINARY, VARBINARY ->
                ByteBuffer.allocate(Long.BYTES).putLong(value).array();
            case BOOLEAN -> value % 2 != 0;
            case TINYINT -> (byte) value == value ? (Object) (byte) value : TOO_LARGE;
            case SMALLINT -> (short) value == value ? (Object) (short) value : TOO_LARGE;
            case INTEGER -> (int) value == value ? (Object) (int) value : TOO_LARGE;
            case FLOAT -> (float) value;
            case DOUBLE -> (double) value;
            case DECIMAL ->
                Objects.requireNonNullElse(
                        DecimalData.fromBigDecimal(
                                BigDecimal.valueOf(value),
                                LogicalTypeChecks.getPrecision(type),
                                LogicalTypeChecks.getScale(type)),
                        TOO_LARGE);
            default -> value;
        };
    }

    private final class Made implements RowBatch {
        private final long[] numbers;
        private final GenericRowData[] rows;
        private final @Nullable String[] problems;
        private final ProjectedRowData wanted =
                ProjectedRowData.from(Ints.toArray(context.read().columns().wanted()));

        Made(long[] numbers, List<LongFunction<@Nullable Object>> columns) {
            this.numbers = numbers;
            rows = new GenericRowData[numbers.length];
            problems = new String[numbers.length];
            for (int row = 0; row < rows.length; row++) {
                rows[row] = new GenericRowData(columns.size());
                for (int column = 0; column < columns.size(); column++) {
                    Object value = columns.get(column).apply(numbers[row]);
                    if (TOO_LARGE.equals(value)) {
                        problems[row] = "The sequence of column \""
                                + stream.columns().getFieldNames().get(column) + "\" has outgrown its type.";
                    } else {
                        rows[row].setField(column, value);
                    }
                }
            }
        }

        @Override
        public int size() {
            return rows.length;
        }

        @Override
        public @Nullable String problem(int index) {
            return problems[index];
        }

        @Override
        public RowData row(int index) {
            return wanted.replaceRow(rows[index]);
        }

        @Override
        public String position(int index) {
            return stream.name() + ", row " + (numbers[index] + 1);
        }

        @Override
        public String wholeRow(int index) {
            return RowJson.render(stream.columns(), rows[index]);
        }
    }
}
