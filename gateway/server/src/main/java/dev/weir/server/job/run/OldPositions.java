package dev.weir.server.job.run;

import com.fasterxml.jackson.annotation.JsonIgnoreProperties;
import dev.weir.engine.connector.datagen.DatagenFetcher;
import dev.weir.engine.connector.file.InheritedFiles;
import dev.weir.engine.connector.kafka.KafkaPosition;
import dev.weir.engine.reader.FetchContext;
import dev.weir.engine.reader.PartitionSplit;
import dev.weir.engine.reader.ReadPosition;
import dev.weir.engine.reader.StateText;
import dev.weir.engine.reader.StreamDefinition;
import dev.weir.engine.reader.StreamRead;
import dev.weir.engine.time.Watermarks;
import java.io.DataInputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import org.apache.flink.api.common.ExecutionConfig;
import org.apache.flink.api.common.state.ListStateDescriptor;
import org.apache.flink.api.common.typeutils.base.LongSerializer;
import org.apache.flink.api.common.typeutils.base.array.BytePrimitiveArraySerializer;
import org.apache.flink.connector.file.src.FileSourceSplit;
import org.apache.flink.connector.file.src.FileSourceSplitSerializer;
import org.apache.flink.connector.file.src.PendingSplitsCheckpoint;
import org.apache.flink.connector.file.src.PendingSplitsCheckpointSerializer;
import org.apache.flink.connector.file.src.util.CheckpointedPosition;
import org.apache.flink.connector.kafka.source.split.KafkaPartitionSplit;
import org.apache.flink.connector.kafka.source.split.KafkaPartitionSplitSerializer;
import org.apache.flink.core.fs.CloseableRegistry;
import org.apache.flink.core.io.SimpleVersionedSerialization;
import org.apache.flink.core.io.SimpleVersionedSerializer;
import org.apache.flink.runtime.checkpoint.OperatorState;
import org.apache.flink.runtime.checkpoint.OperatorSubtaskState;
import org.apache.flink.runtime.state.DefaultOperatorStateBackend;
import org.apache.flink.runtime.state.DefaultOperatorStateBackendBuilder;
import org.apache.flink.runtime.state.OperatorStateHandle;
import org.apache.kafka.common.TopicPartition;

/** Reads, from the state of a source that an earlier Weir ran, where the stream's reader has to go on. */
final class OldPositions {
    /** The name under which Flink keeps the splits of a source's reader. */
    static final ListStateDescriptor<byte[]> SPLITS =
            new ListStateDescriptor<>("SourceReaderState", BytePrimitiveArraySerializer.INSTANCE);

    private static final List<PartitionSplit> ENDED =
            PartitionSplit.ofReader(List.of(), Watermarks.NONE, PartitionSplit.ENDED);

    /** What Weir's reader saved while it was an operator behind a source without splits. */
    @JsonIgnoreProperties({"version", "wasIdle"})
    private record ReaderState(long watermark, boolean ended, long servedRequest, List<PartitionSplit> partitions) {}

    private OldPositions() {}

    static List<PartitionSplit> ofOwnReader(OperatorState reader) throws Exception {
        List<PartitionSplit> splits = new ArrayList<>(reader.isFullyFinished() ? ENDED : List.of());
        for (byte[] bytes : list(reader, new ListStateDescriptor<>("reader", BytePrimitiveArraySerializer.INSTANCE))) {
            ReaderState state = StateText.read(new String(bytes, StandardCharsets.UTF_8), ReaderState.class);
            splits.addAll(PartitionSplit.ofReader(
                    state.partitions(),
                    state.watermark(),
                    state.ended() ? PartitionSplit.ENDED : state.servedRequest()));
        }
        return splits;
    }

    /** Empty where the state does not say which rows have been sent on. */
    static Optional<List<PartitionSplit>> ofFlinkSource(OperatorState source, StreamRead read) throws Exception {
        if (source.isFullyFinished()) {
            return Optional.of(ENDED);
        }
        return switch (read.stream().options().getOrDefault("connector", "")) {
            case "kafka", "upsert-kafka" -> Optional.of(inKafka(source));
            case "filesystem" ->
                read.stream().isLive()
                        ? InheritedFiles.position(read, rowsSent(source)).map(OldPositions::only)
                        : Optional.empty();
            case "datagen" -> inSequence(source, read.stream());
            default -> Optional.empty();
        };
    }

    private static List<PartitionSplit> only(ReadPosition position) {
        return List.of(PartitionSplit.at(FetchContext.ONLY_PARTITION, position));
    }

    private static List<PartitionSplit> inKafka(OperatorState source) throws Exception {
        List<PartitionSplit> positions = new ArrayList<>();
        for (KafkaPartitionSplit split : splits(source, new KafkaPartitionSplitSerializer())) {
            TopicPartition partition = split.getTopicPartition();
            long next = split.getStartingOffset();
            String at = KafkaPosition.inherited(partition, next, split.getStoppingOffset())
                    .toJson();
            positions.add(PartitionSplit.at(partition.toString(), ReadPosition.inherited(at)));
        }
        return positions;
    }

    /** Flink lists the files that it has found, and keeps a split for each that it has yet to finish. */
    private static SortedMap<Path, Long> rowsSent(OperatorState source) throws Exception {
        PendingSplitsCheckpoint<FileSourceSplit> found;
        try (DataInputStream in =
                new DataInputStream(source.getCoordinatorState().openInputStream())) {
            // The coordinator's own version comes first.
            in.readInt();
            int version = in.readInt();
            found = new PendingSplitsCheckpointSerializer<>(FileSourceSplitSerializer.INSTANCE)
                    .deserialize(version, in.readNBytes(in.readInt()));
        }
        SortedMap<Path, Long> rows = new TreeMap<>();
        found.getAlreadyProcessedPaths().forEach(file -> rows.put(Path.of(file.getPath()), InheritedFiles.WHOLE));
        List<FileSourceSplit> unfinished = splits(source, FileSourceSplitSerializer.INSTANCE);
        unfinished.addAll(found.getSplits());
        for (FileSourceSplit split : unfinished) {
            rows.put(
                    Path.of(split.path().getPath()),
                    split.getReaderPosition()
                            .map(CheckpointedPosition::getRecordsAfterOffset)
                            .orElse(0L));
        }
        return rows;
    }

    /** Each task keeps the numbers that it has yet to give out, and takes every n-th. */
    private static Optional<List<PartitionSplit>> inSequence(OperatorState source, StreamDefinition stream)
            throws Exception {
        for (String column : stream.columns().getFieldNames()) {
            Optional<Long> start = DatagenFetcher.sequenceStart(stream, column);
            if (start.isEmpty()) {
                continue;
            }
            var numbers = new ListStateDescriptor<>(column + "-sequence-state", LongSerializer.INSTANCE);
            List<Long> ahead = new ArrayList<>(Collections.nCopies(source.getParallelism(), Long.MAX_VALUE));
            for (long number : list(source, numbers)) {
                long row = number - start.get();
                int task = (int) (row % ahead.size());
                ahead.set(task, Math.min(ahead.get(task), row));
            }
            long next = Collections.min(ahead);
            return Optional.of(only(ReadPosition.inherited(StateText.write(new DatagenFetcher.Position(next, ahead)))));
        }
        // Random rows have no position, and nothing tells how many of a fixed number have been made.
        String anew = StateText.write(new DatagenFetcher.Position(0, List.of()));
        return stream.isLive() ? Optional.of(only(ReadPosition.inherited(anew))) : Optional.empty();
    }

    private static <T> List<T> splits(OperatorState source, SimpleVersionedSerializer<T> serializer) throws Exception {
        List<T> splits = new ArrayList<>();
        for (byte[] bytes : list(source, SPLITS)) {
            splits.add(SimpleVersionedSerialization.readVersionAndDeSerialize(serializer, bytes));
        }
        return splits;
    }

    private static <T> List<T> list(OperatorState source, ListStateDescriptor<T> descriptor) throws Exception {
        List<T> all = new ArrayList<>();
        for (OperatorSubtaskState task : source.getStates()) {
            try (DefaultOperatorStateBackend backend = backendOver(task.getManagedOperatorState())) {
                backend.getListState(descriptor).get().forEach(all::add);
            }
        }
        return all;
    }

    static DefaultOperatorStateBackend backendOver(Collection<OperatorStateHandle> state) throws IOException {
        return new DefaultOperatorStateBackendBuilder(
                        OldPositions.class.getClassLoader(),
                        new ExecutionConfig(),
                        false,
                        state,
                        new CloseableRegistry())
                .build();
    }
}
