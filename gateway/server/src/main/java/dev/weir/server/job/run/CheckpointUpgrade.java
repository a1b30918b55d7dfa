package dev.weir.server.job.run;

import dev.weir.engine.error.ErrorCode;
import dev.weir.engine.error.WeirException;
import dev.weir.engine.postgres.TableName;
import dev.weir.engine.reader.PartitionSplit;
import dev.weir.engine.reader.StreamRead;
import dev.weir.engine.reader.StreamSourceOperator;
import dev.weir.engine.sink.RebuildHint;
import dev.weir.server.job.storage.JobKind;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.HexFormat;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.lang3.math.NumberUtils;
import org.apache.flink.core.fs.Path;
import org.apache.flink.runtime.checkpoint.CheckpointOptions;
import org.apache.flink.runtime.checkpoint.FullyFinishedOperatorState;
import org.apache.flink.runtime.checkpoint.OperatorState;
import org.apache.flink.runtime.checkpoint.OperatorSubtaskState;
import org.apache.flink.runtime.checkpoint.metadata.CheckpointMetadata;
import org.apache.flink.runtime.jobgraph.OperatorID;
import org.apache.flink.runtime.state.DefaultOperatorStateBackend;
import org.apache.flink.runtime.state.memory.MemCheckpointStreamFactory;
import org.apache.flink.streaming.api.graph.StreamGraph;
import org.apache.flink.streaming.api.graph.StreamGraphHasherV2;
import org.apache.flink.streaming.api.graph.StreamNode;
import org.apache.flink.streaming.api.operators.util.SimpleVersionedListState;

/**
 * Gives the sources of a checkpoint that an earlier Weir took the splits that they have now. Each stream was read there
 * by an operator of Weir's behind a source without splits or, in 0.1.0, perhaps by one of Flink's own sources. The
 * checkpoint is converted once, by replacing one file.
 */
final class CheckpointUpgrade {
    private static final String SOURCE = "Source: ";

    private final StreamGraph graph;
    private final List<OperatorState> left;
    private final List<OperatorState> converted = new ArrayList<>();

    private CheckpointUpgrade(StreamGraph graph, Collection<OperatorState> states) {
        this.graph = graph;
        left = new ArrayList<>(states);
        left.sort(Comparator.comparing(state -> numberOf(state.getOperatorUid().orElse(""))));
    }

    /** Does nothing to any other checkpoint. */
    static void convert(Path checkpoint, StreamGraph graph, Launcher.Plan plan) {
        try {
            CheckpointMetadata metadata = Checkpoints.load(checkpoint);
            CheckpointUpgrade stock = new CheckpointUpgrade(graph, metadata.getOperatorStates());
            if (stock.convertReaders(plan)) {

                Checkpoints.replaceMetadata(
                        checkpoint,
                        new CheckpointMetadata(
                                metadata.getCheckpointId(),
                                stock.converted,
                                metadata.getMasterStates(),
                                metadata.getCheckpointProperties()));
            }
        } catch (WeirException e) {
            throw e;
        } catch (Exception e) {
            throw new WeirException(ErrorCode.IO_ERROR, "The checkpoint in " + checkpoint + " cannot be converted.", e)
                    .withDetail(e.getMessage());
        }
    }

    /** Readers are numbered in the order of the plan, so those that Weir already had may now have other ids. */
    private boolean convertReaders(Launcher.Plan plan) throws Exception {
        List<StreamNode> readers = graph.getStreamNodes().stream()
                .filter(node -> StreamSourceOperator.readOf(node).isPresent())
                .sorted(Comparator.comparing(node -> numberOf(node.getTransformationUID())))
                .toList();
        boolean anyStock =
                readers.stream().anyMatch(node -> find(stockName(node)).isPresent());
        for (StreamNode node : readers) {
            StreamRead read = StreamSourceOperator.readOf(node).orElseThrow();
            TableName name = read.stream().name();
            take(Pattern.quote(SOURCE + name));
            OperatorState own = take(Pattern.quote("Read " + name)).orElse(null);
            OperatorState stock = own == null ? take(stockName(node)).orElse(null) : null;
            if (stock != null) {
                converted.add(holding(
                        OldPositions.ofFlinkSource(stock, read).orElseThrow(() -> midway(name, plan)), node, stock));
            } else if (own != null && own.isFullyFinished() && !anyStock) {
                converted.add(finished(node, own));
            } else if (own != null) {
                converted.add(holding(OldPositions.ofOwnReader(own), node, own));
            }
        }
        boolean anyConverted = !converted.isEmpty();
        if (anyStock) {
            keepTheRest();
        } else {
            converted.addAll(left);
        }
        return anyConverted;
    }

    /** A pattern for the name that Flink's own source of the node's stream had. */
    private static String stockName(StreamNode reader) {
        TableName stream =
                StreamSourceOperator.readOf(reader).orElseThrow().stream().name();
        return "(?i)" + Pattern.quote(SOURCE + stream.name()) + "\\[\\d+]";
    }

    private static OperatorState finished(StreamNode node, OperatorState source) {
        return new FullyFinishedOperatorState(
                node.getOperatorName(), node.getTransformationUID(), idOf(node), 1, source.getMaxParallelism());
    }

    /** The ids of operators without state may have changed too, so which of them have finished is worked out anew. */
    private void keepTheRest() {
        for (OperatorState state : left) {
            if (!state.isFullyFinished()
                    && (state.getCoordinatorState() != null
                            || state.getStates().stream().anyMatch(OperatorSubtaskState::hasState))) {
                converted.add(state);
            }
        }
        Set<OperatorID> stateful =
                converted.stream().map(OperatorState::getOperatorID).collect(Collectors.toSet());
        for (StreamNode node : graph.getStreamNodes()) {
            finishedSourceOf(node, stateful).ifPresent(source -> converted.add(finished(node, source)));
        }
    }

    /** Present if all of the node's rows come from sources, such as {@code VALUES}, that had finished. */
    private Optional<OperatorState> finishedSourceOf(StreamNode node, Set<OperatorID> stateful) {
        if (node.getTransformationUID() == null || !Collections.disjoint(stateful, idsOf(node))) {
            return Optional.empty();
        }
        if (node.getInEdges().isEmpty()) {
            return left.stream()
                    .filter(state -> state.isFullyFinished() && idsOf(node).contains(state.getOperatorID()))
                    .findAny();
        }
        List<Optional<OperatorState>> inputs = node.getInEdges().stream()
                .map(edge -> finishedSourceOf(graph.getSourceVertex(edge), stateful))
                .toList();
        return inputs.stream().allMatch(Optional::isPresent) ? inputs.get(0) : Optional.empty();
    }

    private Optional<OperatorState> find(String namePattern) {
        return left.stream()
                .filter(state -> state.getOperatorName().orElse("").matches(namePattern))
                .findFirst();
    }

    private Optional<OperatorState> take(String namePattern) {
        return find(namePattern).filter(left::remove);
    }

    private static OperatorState holding(List<PartitionSplit> splits, StreamNode reader, OperatorState before)
            throws Exception {
        var operator = new OperatorState(
                reader.getOperatorName(), reader.getTransformationUID(), idOf(reader), 1, before.getMaxParallelism());
        try (DefaultOperatorStateBackend backend = OldPositions.backendOver(List.of())) {
            new SimpleVersionedListState<>(backend.getListState(OldPositions.SPLITS), PartitionSplit.SERIALIZER)
                    .update(splits);
            var snapshot = backend.snapshot(
                    0,
                    0,
                    new MemCheckpointStreamFactory(Integer.MAX_VALUE),
                    CheckpointOptions.forCheckpointWithDefaultLocation());
            snapshot.run();
            operator.putState(
                    0,
                    OperatorSubtaskState.builder()
                            .setManagedOperatorState(snapshot.get().getJobManagerOwnedSnapshot())
                            .build());
        }
        return operator;
    }

    private static WeirException midway(TableName stream, Launcher.Plan plan) {
        return new WeirException(
                        ErrorCode.DATA_LOST,
                        "The job was stopped in the middle of " + stream
                                + ", before the upgrade, and can't go on from there.")
                .withHint(RebuildHint.of(plan.definition().name().toString(), plan.kind() == JobKind.TABLE));
    }

    private static OperatorID idOf(StreamNode node) {
        return new OperatorID(StreamGraphHasherV2.generateUserSpecifiedHash(node.getTransformationUID()));
    }

    /** The node's id, and the one that 0.1.0 gave it. */
    private static List<OperatorID> idsOf(StreamNode node) {
        return node.getUserHash() == null
                ? List.of(idOf(node))
                : List.of(idOf(node), new OperatorID(HexFormat.of().parseHex(node.getUserHash())));
    }

    private static int numberOf(String uid) {
        return NumberUtils.toInt(StringUtils.substringAfterLast(uid, '-'));
    }
}
