package dev.weir.engine.format.change;

import dev.weir.engine.format.BadRow;
import dev.weir.engine.format.Decoder;
import dev.weir.engine.format.FormatOptions;
import dev.weir.engine.format.KeyRows;
import dev.weir.engine.format.MessageBatch;
import dev.weir.engine.format.RowBatch;
import dev.weir.engine.format.SeenNames;
import dev.weir.engine.format.change.Envelope.Change;
import dev.weir.engine.format.json.JsonFormat;
import dev.weir.engine.format.text.TextDecoder;
import java.io.IOException;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.IntFunction;
import java.util.function.IntPredicate;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import org.apache.flink.table.data.RowData;
import org.apache.flink.table.data.StringData;
import org.apache.flink.types.RowKind;
import org.jspecify.annotations.Nullable;

/**
 * Takes the rows out of change events. Each version of a row is judged by itself, so that one which was rejected when
 * it came is rejected again when it goes, and is never taken out of a result that it did not enter.
 */
final class ChangeDecoder implements Decoder {

    /** One row to send on. {@code image} indexes the versions that were decoded; it is -1 for a faulty record. */
    private record Step(
            int record, RowKind kind, int image, @Nullable String problem) {}

    private final Envelope envelope;
    private final Map<String, Envelope.Metadata> metadata;
    private final Decoder recordReader;
    private final TextDecoder rowReader;
    private final @Nullable TextDecoder keyReader;
    private final KeyRows keyRows;

    ChangeDecoder(Envelope envelope, FormatOptions options, Request request) {
        this.envelope = envelope;
        metadata = envelope.metadata();
        JsonFormat json = new JsonFormat();
        rowReader = json.decoder(options, request);
        keyReader = request.key().isEmpty()
                ? null
                : json.decoder(options, new Request(request.declared(), request.key(), request.zone()));
        keyRows = new KeyRows(request.declared(), request.wanted(), request.key());
        // The options say how the rows' values are spelled. The envelope's own are always in UTC.
        int count = request.withMetadata() ? envelope.fields.getFieldCount() : envelope.essentialFields;
        recordReader = json.decoder(
                options.only("encoding"),
                new Request(envelope.fields, IntStream.range(0, count).boxed().toList(), ZoneOffset.UTC));
    }

    @Override
    public MessageBatch decode(List<byte @Nullable []> values, IntFunction<String> positions) {
        MessageBatch records = recordReader.decode(values, positions);
        // A tombstone follows each delete, so that Kafka may compact the key away.
        return new Changes(records, records::message, index -> values.get(records.message(index)) == null);
    }

    @Override
    public void read(Input input, SeenNames names, Output output) throws IOException, InterruptedException {
        recordReader.read(input, names, output);
    }

    @Override
    public boolean failsIfCutShort() {
        return recordReader.failsIfCutShort();
    }

    @Override
    public RowBatch rowsOf(RowBatch records) {
        return new Changes(records, index -> index, index -> false);
    }

    private final class Changes implements MessageBatch {
        private final RowBatch records;
        private final IntUnaryOperator messages;
        private final List<byte @Nullable []> images = new ArrayList<>();
        private final BitSet befores = new BitSet();
        private final List<Step> steps = new ArrayList<>();
        private final RowBatch rows;
        private final @Nullable RowBatch keys;

        /**
         * @param messages gives the message that a record came from
         * @param ignored tells the records that stand for nothing
         */
        Changes(RowBatch records, IntUnaryOperator messages, IntPredicate ignored) {
            this.records = records;
            this.messages = messages;
            List<Step> written = new ArrayList<>();
            for (int record = 0; record < records.size(); record++) {
                if (!ignored.test(record)) {
                    unwrap(record, written);
                }
            }
            rows = rowReader.decodeEach(images);
            keys = keyReader == null ? null : keyReader.decodeEach(images);
            written.forEach(this::settle);
        }

        private void unwrap(int record, List<Step> written) {
            int first = written.size();
            String problem = records.problem(record);
            try {
                for (Change change : problem == null ? envelope.changes(records.row(record)) : List.<Change>of()) {
                    if (change.kind() == RowKind.DELETE) {
                        written.add(step(record, RowKind.DELETE, change.before()));
                        continue;
                    }
                    if (change.kind() == RowKind.UPDATE_AFTER && (keyReader == null || change.before() != null)) {
                        written.add(step(record, RowKind.UPDATE_BEFORE, change.before()));
                    }
                    written.add(step(record, change.kind(), change.after()));
                }
            } catch (BadRow e) {
                problem = e.getMessage();
            }
            if (problem != null) {
                written.subList(first, written.size()).clear();
                written.add(new Step(record, RowKind.INSERT, -1, problem));
            }
        }

        private Step step(int record, RowKind kind, @Nullable StringData row) {
            boolean old = kind == RowKind.UPDATE_BEFORE || kind == RowKind.DELETE;
            if (row == null) {
                throw new BadRow(
                        old
                                ? "The change does not say what the row was before. Have the database log whole rows,"
                                        + " as REPLICA IDENTITY FULL does, or declare the table's PRIMARY KEY."
                                : "The change does not have the new row.");
            }
            byte[] text = row.toBytes();
            if (text.length == 0 || text[0] != '{') {
                throw new BadRow("The row in the change is not a JSON object.");
            }
            befores.set(images.size(), kind == RowKind.UPDATE_BEFORE);
            images.add(text);
            return new Step(record, kind, images.size() - 1, null);
        }

        /** An update's two images are next to each other. */
        private void settle(Step step) {
            int image = step.image();
            if (image < 0) {
                steps.add(step);
            } else if (keys != null && step.kind() == RowKind.UPDATE_BEFORE) {
                if (changesKey(keys, image)) {
                    steps.add(new Step(step.record(), RowKind.DELETE, image, null));
                }
            } else if (keys != null && step.kind() == RowKind.DELETE) {
                steps.add(new Step(step.record(), RowKind.DELETE, image, keys.problem(image)));
            } else {
                // An operator that goes by key ignores the first half of an update, and waits for the second.
                boolean alone = step.kind() == RowKind.UPDATE_BEFORE && rows.problem(image + 1) != null;
                steps.add(new Step(step.record(), alone ? RowKind.DELETE : step.kind(), image, rows.problem(image)));
            }
        }

        private boolean changesKey(RowBatch keyed, int before) {
            return keyed.problem(before) == null
                    && keyed.problem(before + 1) == null
                    && !Arrays.deepEquals(keyRows.valuesOf(keyed.row(before)), keyRows.valuesOf(keyed.row(before + 1)));
        }

        @Override
        public int size() {
            return steps.size();
        }

        @Override
        public int count() {
            int count = 0;
            for (int i = 0; i < steps.size(); i++) {
                Step step = steps.get(i);
                boolean firstHalf = step.problem() == null && step.image() >= 0 && befores.get(step.image());
                count += firstHalf ? 0 : 1;
            }
            return count;
        }

        @Override
        public RowKind kind(int index) {
            return steps.get(index).kind();
        }

        @Override
        public @Nullable String problem(int index) {
            return steps.get(index).problem();
        }

        @Override
        public RowData row(int index) {
            Step step = steps.get(index);
            return keys != null && step.kind() == RowKind.DELETE
                    ? keyRows.of(keys.row(step.image()))
                    : rows.row(step.image());
        }

        @Override
        public String position(int index) {
            return records.position(steps.get(index).record());
        }

        @Override
        public String raw(int index) {
            return records.raw(steps.get(index).record());
        }

        @Override
        public String wholeRow(int index) {
            return rows.wholeRow(steps.get(index).image());
        }

        @Override
        public String absentFields(int index) {
            return rows.absentFields(steps.get(index).image());
        }

        @Override
        public int message(int index) {
            return messages.applyAsInt(steps.get(index).record());
        }

        @Override
        public @Nullable Object metadata(int index, String key) {
            return Objects.requireNonNull(metadata.get(key))
                    .reader()
                    .apply(records.row(steps.get(index).record()));
        }
    }
}
