package dev.weir.planner.graph;

import dev.weir.engine.reader.StreamDefinition;
import dev.weir.engine.reader.StreamRead;
import dev.weir.planner.flink.NodeFields;
import dev.weir.planner.table.StreamTableSource;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.type.SqlTypeName;
import org.apache.flink.table.connector.source.DynamicTableSource;
import org.apache.flink.table.connector.source.ScanTableSource;
import org.apache.flink.table.planner.delegation.PlannerBase;
import org.apache.flink.table.planner.plan.abilities.source.WatermarkPushDownSpec;
import org.apache.flink.table.planner.plan.nodes.exec.ExecNode;
import org.apache.flink.table.planner.plan.nodes.exec.stream.StreamExecChangelogNormalize;
import org.apache.flink.table.planner.plan.nodes.exec.stream.StreamExecLookupJoin;
import org.apache.flink.table.planner.plan.nodes.exec.stream.StreamExecTableSourceScan;
import org.apache.flink.table.planner.plan.nodes.exec.stream.StreamExecWatermarkAssigner;
import org.apache.flink.table.planner.plan.schema.TableSourceTable;

/** Finds the tables behind a plan's scans and lookups. */
public record PlanInputs(PlannerBase planner) {
    public ScanTableSource scanned(StreamExecTableSourceScan scan) {
        return scan.getTableSourceSpec().getScanTableSource(planner.getFlinkContext(), planner.getTypeFactory());
    }

    /** Weir's own source, if the node scans or looks up one. */
    public Optional<StreamTableSource> weirSource(ExecNode<?> node) {
        DynamicTableSource source = null;
        if (node instanceof StreamExecTableSourceScan scan) {
            source = scanned(scan);
        } else if (node instanceof StreamExecLookupJoin join) {
            var table = join.getTemporalTableSourceSpec()
                    .getTemporalTable(planner.getFlinkContext(), planner.getTypeFactory());
            source = ((TableSourceTable) table).tableSource();
        }
        return source instanceof StreamTableSource own ? Optional.of(own) : Optional.empty();
    }

    public List<StreamDefinition> streamsAndTables(ExecNode<?> root) {
        return Nodes.upstream(root).stream()
                .flatMap(node -> weirSource(node).stream())
                .map(StreamTableSource::stream)
                .distinct()
                .toList();
    }

    public List<StreamDefinition> scannedStreams(ExecNode<?> root) {
        return scans(root)
                .flatMap(scan -> weirSource(scan).stream())
                .map(StreamTableSource::stream)
                .distinct()
                .toList();
    }

    /** Whether the scan's changes go to an operator that keeps each key's row, and so knows what they replace. */
    public static boolean isNormalized(ExecNode<?> scan, List<ExecNode<?>> plan) {
        return plan.stream()
                .filter(StreamExecChangelogNormalize.class::isInstance)
                .anyMatch(node -> Nodes.upstream(node).contains(scan));
    }

    public static Stream<StreamExecTableSourceScan> scans(ExecNode<?> root) {
        return Nodes.upstream(root).stream()
                .filter(StreamExecTableSourceScan.class::isInstance)
                .map(StreamExecTableSourceScan.class::cast);
    }

    /** The kind of event time in the first of the node's inputs to have any. */
    public static StreamRead.TimeKind timeKind(ExecNode<?> root) {
        return Nodes.upstream(root).stream()
                .flatMap(node -> eventTimeExpression(node).stream())
                .findFirst()
                .map(time -> time.getType().getSqlTypeName() == SqlTypeName.TIMESTAMP_WITH_LOCAL_TIME_ZONE
                        ? StreamRead.TimeKind.INSTANT
                        : StreamRead.TimeKind.ZONELESS)
                .orElse(StreamRead.TimeKind.NONE);
    }

    private static Optional<RexNode> eventTimeExpression(ExecNode<?> node) {
        if (node instanceof StreamExecTableSourceScan scan) {
            return watermark(scan).flatMap(WatermarkPushDownSpec::getRowtimeExpr);
        }
        return node instanceof StreamExecWatermarkAssigner
                ? Optional.of(NodeFields.WATERMARK_EXPR.of(node))
                : Optional.empty();
    }

    public static Optional<WatermarkPushDownSpec> watermark(StreamExecTableSourceScan scan) {
        return Stream.ofNullable(scan.getTableSourceSpec().getSourceAbilities())
                .flatMap(List::stream)
                .filter(WatermarkPushDownSpec.class::isInstance)
                .map(WatermarkPushDownSpec.class::cast)
                .findFirst();
    }
}
