package dev.weir.engine.connector.file;

import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.weir.engine.format.Decoder;
import dev.weir.engine.format.Format;
import dev.weir.engine.format.RowBatch;
import dev.weir.engine.format.builtin.Formats;
import dev.weir.engine.format.json.JsonFormat;
import dev.weir.engine.reader.BatchView;
import dev.weir.engine.reader.StreamDefinition;
import dev.weir.engine.reader.StreamRead;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.apache.flink.table.data.RowData;
import org.apache.flink.table.data.utils.JoinedRowData;
import org.apache.flink.table.data.utils.ProjectedRowData;
import org.apache.flink.table.types.logical.RowType;
import org.apache.flink.table.utils.PartitionPathUtils;
import org.jspecify.annotations.Nullable;

/** Splits a stream's columns into those in its files, and those of {@code PARTITIONED BY}, which are in folder names. */
record FolderColumns(StreamRead read) {
    private static final String NULL_NAME_OPTION = "partition.default-name";
    private static final String NULL_NAME = "__DEFAULT_PARTITION__";

    /** Checks the options and the columns' types, and then only finds where rows end. */
    static Decoder withoutColumns(StreamDefinition stream) {
        return Formats.decoder(
                Format.Use.READ_FILES,
                stream.options(),
                new Decoder.Request(columns(stream, false), List.of(), ZoneOffset.UTC));
    }

    Decoder fileFormat() {
        RowType stored = columns(read.stream(), false);
        List<Integer> wanted = Decoder.Request.indexesIn(stored, wantedNames());
        List<Integer> key = Decoder.Request.indexesIn(stored, read.columns().upsertKey());
        return Formats.decoder(
                Format.Use.READ_FILES,
                read.stream().options(),
                new Decoder.Request(stored, wanted, read.job().zone(), key, false));
    }

    /** Completes rows that {@link #fileFormat} decoded. */
    RowBatch addTo(RowBatch rows, Path file) {
        return read.stream().partitionKeys().isEmpty() ? rows : new Completed(rows, file);
    }

    static RowType columns(StreamDefinition stream, boolean ofFolders) {
        return new RowType(stream.columns().getFields().stream()
                .filter(field -> stream.partitionKeys().contains(field.getName()) == ofFolders)
                .toList());
    }

    static String nullName(StreamDefinition stream) {
        return stream.options().getOrDefault(NULL_NAME_OPTION, NULL_NAME);
    }

    private List<String> wantedNames() {
        return read.stream().columns(read.columns().wanted()).getFieldNames();
    }

    private final class Completed extends BatchView {
        private final RowBatch values;
        private final @Nullable String fault;
        private final JoinedRowData joined = new JoinedRowData();
        private final ProjectedRowData inOrder;

        Completed(RowBatch rows, Path file) {
            super(rows);
            RowType folders = columns(read.stream(), true);
            Map<String, String> named =
                    PartitionPathUtils.extractPartitionSpecFromPath(new org.apache.flink.core.fs.Path(file.toUri()));
            values = decode(folders, named);
            fault = folders.getFieldNames().stream()
                    .filter(name -> !named.containsKey(name))
                    .findFirst()
                    .map(name -> "The file is not in a folder that is named " + name + "=…, as PARTITIONED BY asks.")
                    .orElse(values.problem(0));
            List<String> given = new ArrayList<>(wantedNames());
            given.removeAll(folders.getFieldNames());
            given.addAll(folders.getFieldNames());
            inOrder = ProjectedRowData.from(
                    wantedNames().stream().mapToInt(given::indexOf).toArray());
        }

        /** As JSON strings, the names are read with the same spellings and messages as any other value. */
        private RowBatch decode(RowType folders, Map<String, String> named) {
            String nullName = nullName(read.stream());
            ObjectNode json = JsonNodeFactory.instance.objectNode();
            named.forEach((name, value) -> json.put(name, value.equals(nullName) ? null : value));
            return JsonFormat.decoderOf(folders, read.job().zone(), Map.of())
                    .decode(List.of(json.toString().getBytes(StandardCharsets.UTF_8)), index -> "");
        }

        @Override
        public @Nullable String problem(int index) {
            return fault == null ? super.problem(index) : fault;
        }

        @Override
        public RowData row(int index) {
            return inOrder.replaceRow(joined.replace(super.row(index), values.row(0)));
        }

        @Override
        public String wholeRow(int index) {
            String stored = super.wholeRow(index);
            return stored.substring(0, stored.length() - 1) + ","
                    + values.wholeRow(0).substring(1);
        }
    }
}
