package dev.weir.engine.connector.kafka;

import static org.apache.flink.streaming.connectors.kafka.table.KafkaConnectorOptions.KEY_FIELDS;
import static org.apache.flink.streaming.connectors.kafka.table.KafkaConnectorOptions.KEY_FIELDS_PREFIX;
import static org.apache.flink.streaming.connectors.kafka.table.KafkaConnectorOptions.KEY_FORMAT;
import static org.apache.flink.streaming.connectors.kafka.table.KafkaConnectorOptions.VALUE_FIELDS_INCLUDE;

import dev.weir.engine.error.ErrorCode;
import dev.weir.engine.error.Suggestions;
import dev.weir.engine.error.WeirException;
import dev.weir.engine.format.Decoder;
import dev.weir.engine.format.Format;
import dev.weir.engine.format.KeyRows;
import dev.weir.engine.format.MessageBatch;
import dev.weir.engine.format.RowBatch;
import dev.weir.engine.format.RowJson;
import dev.weir.engine.format.builtin.Formats;
import dev.weir.engine.reader.BatchView;
import dev.weir.engine.reader.StreamDefinition;
import dev.weir.engine.reader.StreamOptions;
import dev.weir.engine.reader.StreamRead;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.apache.flink.streaming.connectors.kafka.table.KafkaConnectorOptions.ValueFieldsStrategy;
import org.apache.flink.table.data.GenericRowData;
import org.apache.flink.table.data.RowData;
import org.apache.flink.table.data.utils.JoinedRowData;
import org.apache.flink.table.data.utils.ProjectedRowData;
import org.apache.flink.table.types.logical.RowType;
import org.apache.flink.table.types.logical.RowType.RowField;
import org.apache.flink.types.RowKind;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.jspecify.annotations.Nullable;

/** Makes rows of Kafka's records: columns from the value, from the key, and from the record's metadata. */
final class MessageDecoder {
    private final Decoder valueFormat;
    private final RowType keyColumns;
    private final @Nullable Decoder keyFormat;
    private final List<RowData.FieldGetter> keyGetters = new ArrayList<>();
    private final List<String> metadataKeys;

    /** Null in the places of those that come from the value's format. */
    private final @Nullable KafkaMetadata[] metadata;

    /** Set where a record without a value deletes its key. */
    private final @Nullable KeyRows deletions;

    private final boolean needsKeys;

    /** For each column of a row, its place among the value's wanted columns, the key's, and then the metadata. */
    private final int[] arrangement;

    MessageDecoder(StreamDefinition stream, StreamRead.Columns columns, ZoneId zone) {
        List<Integer> wanted = columns.wanted();
        metadataKeys = columns.metadata();
        StreamOptions options = new StreamOptions(stream.options());
        RowType declared = stream.columns();
        boolean upsert = KafkaOptions.isUpsert(stream.options());
        List<Integer> keyFields = keyFields(options, declared, upsert ? stream.key() : options.require(KEY_FIELDS));
        // As in Flink, a column that is in both the key and the value is taken from the value.
        needsKeys = !keyFields.isEmpty() && options.require(VALUE_FIELDS_INCLUDE) != ValueFieldsStrategy.ALL;
        List<Integer> inKey = needsKeys || upsert ? keyFields : List.of();
        List<Integer> inValue = IntStream.range(0, declared.getFieldCount())
                .filter(column -> !needsKeys || !inKey.contains(column))
                .boxed()
                .toList();
        List<Integer> order =
                new ArrayList<>(wanted.stream().filter(inValue::contains).toList());
        RowType valueColumns = stream.columns(inValue);
        List<Integer> changeKey = Decoder.Request.indexesIn(valueColumns, columns.upsertKey());
        if (Formats.holdsChanges(stream.options())
                && changeKey.size() < columns.upsertKey().size()) {
            throw options.invalid(VALUE_FIELDS_INCLUDE.key()).withDetail("A change event holds its own key.");
        }
        valueFormat = Formats.decoder(
                Format.Use.READ_MESSAGES,
                stream.options(),
                new Decoder.Request(
                        valueColumns,
                        order.stream().map(inValue::indexOf).toList(),
                        zone,
                        changeKey,
                        metadataKeys.stream().anyMatch(key -> key.startsWith(KafkaMetadata.OF_VALUE))));
        keyColumns = stream.columns(inKey);
        keyFormat = inKey.isEmpty() ? null : keyFormat(options, keyColumns, zone);
        for (int i = 0; i < inKey.size(); i++) {
            keyGetters.add(RowData.createFieldGetter(keyColumns.getTypeAt(i).copy(true), i));
        }
        deletions = upsert ? new KeyRows(declared, wanted, inKey) : null;

        metadata = metadataKeys.stream()
                .map(key -> key.startsWith(KafkaMetadata.OF_VALUE) ? null : KafkaMetadata.of(key))
                .toArray(KafkaMetadata[]::new);
        order.addAll(inKey);
        arrangement = IntStream.concat(
                        wanted.stream().mapToInt(order::indexOf),
                        IntStream.range(order.size(), order.size() + metadata.length))
                .toArray();
    }

    private static Decoder keyFormat(StreamOptions options, RowType columns, ZoneId zone) {
        String name = options.require(KEY_FORMAT);
        List<String> plain = Formats.names(Format.Use.READ_MESSAGES, false);
        if (!plain.contains(name)) {
            throw options.invalid(KEY_FORMAT.key()).withHint("Use one of '" + String.join("', '", plain) + "'.");
        }
        Map<String, String> own = new HashMap<>();
        options.given().forEach((key, value) -> {
            if (key.equals(KEY_FORMAT.key()) || key.startsWith("key." + name + ".")) {
                own.put(key.substring("key.".length()), value);
            }
        });
        String prefix = options.get(KEY_FIELDS_PREFIX).orElse("");
        if (!columns.getFieldNames().stream().allMatch(column -> column.startsWith(prefix))) {
            throw options.invalid(KEY_FIELDS_PREFIX.key()).withDetail("Every key column must start with it.");
        }
        RowType written = new RowType(columns.getFields().stream()
                .map(field -> new RowField(field.getName().substring(prefix.length()), field.getType()))
                .toList());
        return Formats.decoder(Format.Use.READ_MESSAGES, own, Decoder.Request.allOf(written, zone));
    }

    private static List<Integer> keyFields(StreamOptions options, RowType declared, List<String> names) {
        for (String name : names) {
            if (declared.getFieldIndex(name) < 0) {
                throw options.invalid(KEY_FIELDS.key())
                        .withDetail("There is no column \"" + name + "\".")
                        .withHint(Suggestions.didYouMean(name, declared.getFieldNames()));
            }
        }
        return names.stream().distinct().map(declared::getFieldIndex).toList();
    }

    RowBatch decode(List<ConsumerRecord<byte[], byte[]>> records) {
        List<byte @Nullable []> values = new ArrayList<>(records.size());
        for (ConsumerRecord<byte[], byte[]> record : records) {
            values.add(record.value());
        }
        MessageBatch rows = valueFormat.decode(values, index -> {
            ConsumerRecord<?, ?> record = records.get(index);
            return record.topic() + "-" + record.partition() + ", offset " + record.offset();
        });
        return keyFormat == null && metadata.length == 0 ? new Values(rows) : new Records(rows, records);
    }

    /** Tells apart the rows of a message that holds several. */
    private static class Values extends BatchView {
        final MessageBatch values;

        Values(MessageBatch values) {
            super(values);
            this.values = values;
        }

        @Override
        public String position(int index) {
            int first = index;
            for (int step = Integer.highestOneBit(index); step > 0; step /= 2) {
                if (first >= step && values.message(first - step) == values.message(index)) {
                    first -= step;
                }
            }
            return super.position(index) + (first == index ? "" : ", element " + (index - first + 1));
        }
    }

    private final class Records extends Values {
        private final List<ConsumerRecord<byte[], byte[]>> records;
        private final GenericRowData[] extras;
        private final @Nullable String[] keyProblems;
        private final JoinedRowData joined = new JoinedRowData();
        private final ProjectedRowData arranged = ProjectedRowData.from(arrangement);

        Records(MessageBatch values, List<ConsumerRecord<byte[], byte[]>> records) {
            super(values);
            this.records = records;
            extras = new GenericRowData[records.size()];
            keyProblems = new String[records.size()];
            for (int i = 0; i < extras.length; i++) {
                ConsumerRecord<byte[], byte[]> record = records.get(i);
                extras[i] = new GenericRowData(keyGetters.size() + metadata.length);
                try {
                    if (needsKeys || isDeletion(record)) {
                        readKey(record.key(), extras[i]);
                    }
                } catch (WeirException e) {
                    keyProblems[i] = "The key can't be read. " + e.getMessage();
                }
                for (int column = 0; column < metadata.length; column++) {
                    KafkaMetadata own = metadata[column];
                    if (own != null) {
                        extras[i].setField(keyGetters.size() + column, own.read(record));
                    }
                }
            }
        }

        private boolean isDeletion(ConsumerRecord<byte[], byte[]> record) {
            return deletions != null && record.value() == null;
        }

        @Override
        public RowKind kind(int index) {
            if (deletions == null) {
                return super.kind(index);
            }
            return isDeletion(records.get(values.message(index))) ? RowKind.DELETE : RowKind.UPDATE_AFTER;
        }

        private void readKey(byte @Nullable [] bytes, GenericRowData into) {
            RowData key = keyFormat == null || bytes == null ? null : keyFormat.decodeOne(bytes);
            for (int column = 0; column < keyGetters.size(); column++) {
                Object value = key == null ? null : keyGetters.get(column).getFieldOrNull(key);
                if (value == null && !keyColumns.getTypeAt(column).isNullable()) {
                    throw new WeirException(
                            ErrorCode.UNREADABLE_ROW,
                            "Column \"" + keyColumns.getFieldNames().get(column) + "\" is NOT NULL but has no value.");
                }
                into.setField(column, value);
            }
        }

        @Override
        public @Nullable String problem(int index) {
            String problem = isDeletion(records.get(values.message(index))) ? null : super.problem(index);
            return problem == null ? keyProblems[values.message(index)] : problem;
        }

        @Override
        public RowData row(int index) {
            int message = values.message(index);
            GenericRowData extra = extras[message];
            if (deletions != null && isDeletion(records.get(message))) {
                int[] places =
                        IntStream.range(keyGetters.size(), extra.getArity()).toArray();
                return new JoinedRowData(
                        deletions.of(extra), ProjectedRowData.from(places).replaceRow(extra));
            }
            for (int column = 0; column < metadata.length; column++) {
                if (metadata[column] == null) {
                    String key = metadataKeys.get(column).substring(KafkaMetadata.OF_VALUE.length());
                    extra.setField(keyGetters.size() + column, values.metadata(index, key));
                }
            }
            return arranged.replaceRow(joined.replace(super.row(index), extra));
        }

        @Override
        public String wholeRow(int index) {
            String value = super.wholeRow(index);
            if (!needsKeys) {
                return value;
            }
            String key = RowJson.render(keyColumns, extras[values.message(index)]);
            return value.equals("{}") ? key : key.substring(0, key.length() - 1) + "," + value.substring(1);
        }
    }
}
