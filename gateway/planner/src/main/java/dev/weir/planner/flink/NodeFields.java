package dev.weir.planner.flink;

import static dev.weir.planner.flink.PrivateField.field;

import java.util.List;
import java.util.Map;
import org.apache.calcite.rel.core.AggregateCall;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexNode;
import org.apache.flink.table.connector.ChangelogMode;
import org.apache.flink.table.planner.plan.abilities.source.SourceAbilitySpec;
import org.apache.flink.table.planner.plan.logical.LogicalWindow;
import org.apache.flink.table.planner.plan.logical.TimeAttributeWindowingStrategy;
import org.apache.flink.table.planner.plan.logical.WindowingStrategy;
import org.apache.flink.table.planner.plan.nodes.exec.ExecNodeBase;
import org.apache.flink.table.planner.plan.nodes.exec.StateMetadata;
import org.apache.flink.table.planner.plan.nodes.exec.spec.DynamicTableSourceSpec;
import org.apache.flink.table.planner.plan.nodes.exec.spec.IntervalJoinSpec;
import org.apache.flink.table.planner.plan.nodes.exec.spec.JoinSpec;
import org.apache.flink.table.planner.plan.nodes.exec.spec.MatchSpec;
import org.apache.flink.table.planner.plan.nodes.exec.spec.OverSpec;
import org.apache.flink.table.planner.plan.nodes.exec.spec.PartitionSpec;
import org.apache.flink.table.planner.plan.nodes.exec.spec.SortSpec;
import org.apache.flink.table.planner.plan.nodes.exec.spec.TemporalTableSourceSpec;
import org.apache.flink.table.planner.plan.nodes.exec.stream.StreamExecCalc;
import org.apache.flink.table.planner.plan.nodes.exec.stream.StreamExecChangelogNormalize;
import org.apache.flink.table.planner.plan.nodes.exec.stream.StreamExecCorrelate;
import org.apache.flink.table.planner.plan.nodes.exec.stream.StreamExecDeduplicate;
import org.apache.flink.table.planner.plan.nodes.exec.stream.StreamExecExpand;
import org.apache.flink.table.planner.plan.nodes.exec.stream.StreamExecGroupAggregate;
import org.apache.flink.table.planner.plan.nodes.exec.stream.StreamExecGroupWindowAggregate;
import org.apache.flink.table.planner.plan.nodes.exec.stream.StreamExecIntervalJoin;
import org.apache.flink.table.planner.plan.nodes.exec.stream.StreamExecJoin;
import org.apache.flink.table.planner.plan.nodes.exec.stream.StreamExecLookupJoin;
import org.apache.flink.table.planner.plan.nodes.exec.stream.StreamExecMatch;
import org.apache.flink.table.planner.plan.nodes.exec.stream.StreamExecOverAggregate;
import org.apache.flink.table.planner.plan.nodes.exec.stream.StreamExecProcessTableFunction;
import org.apache.flink.table.planner.plan.nodes.exec.stream.StreamExecRank;
import org.apache.flink.table.planner.plan.nodes.exec.stream.StreamExecTemporalJoin;
import org.apache.flink.table.planner.plan.nodes.exec.stream.StreamExecTemporalSort;
import org.apache.flink.table.planner.plan.nodes.exec.stream.StreamExecWatermarkAssigner;
import org.apache.flink.table.planner.plan.nodes.exec.stream.StreamExecWindowAggregate;
import org.apache.flink.table.planner.plan.nodes.exec.stream.StreamExecWindowDeduplicate;
import org.apache.flink.table.planner.plan.nodes.exec.stream.StreamExecWindowJoin;
import org.apache.flink.table.planner.plan.nodes.exec.stream.StreamExecWindowRank;
import org.apache.flink.table.planner.plan.nodes.exec.stream.StreamExecWindowTableFunction;
import org.apache.flink.table.planner.plan.utils.FunctionCallUtil;
import org.apache.flink.table.planner.plan.utils.LookupJoinUtil;
import org.apache.flink.table.runtime.groupwindow.NamedWindowProperty;
import org.apache.flink.table.runtime.operators.join.FlinkJoinType;
import org.apache.flink.table.runtime.operators.rank.RankRange;
import org.apache.flink.table.runtime.operators.rank.RankType;
import org.apache.flink.table.types.logical.LogicalType;

/** The fields of Flink's plan nodes that Weir reads or changes. They are those that Flink writes into a stored plan. */
public final class NodeFields {
    // Every node
    public static final PrivateField<LogicalType> OUTPUT_TYPE = field("outputType", ExecNodeBase.class);

    // Scans
    public static final PrivateField<List<SourceAbilitySpec>> SOURCE_ABILITIES =
            field("sourceAbilities", DynamicTableSourceSpec.class);
    public static final PrivateField<RexNode> WATERMARK_EXPR =
            field("watermarkExpr", StreamExecWatermarkAssigner.class);
    public static final PrivateField<Integer> ROWTIME_FIELD_INDEX =
            field("rowtimeFieldIndex", StreamExecWatermarkAssigner.class);

    // Filters, projections and functions
    public static final PrivateField<List<RexNode>> PROJECTION = field("projection", StreamExecCalc.class);
    public static final PrivateField<RexNode> CONDITION =
            field("condition", StreamExecCalc.class, StreamExecCorrelate.class);
    public static final PrivateField<FlinkJoinType> JOIN_TYPE =
            field("joinType", StreamExecCorrelate.class, StreamExecLookupJoin.class);
    public static final PrivateField<List<List<RexNode>>> PROJECTS = field("projects", StreamExecExpand.class);
    public static final PrivateField<RexCall> INVOCATION =
            field("invocation", StreamExecCorrelate.class, StreamExecProcessTableFunction.class);
    public static final PrivateField<ChangelogMode> OUTPUT_CHANGELOG_MODE =
            field("outputChangelogMode", StreamExecProcessTableFunction.class);

    // Windows
    public static final PrivateField<WindowingStrategy> WINDOWING = field(
            "windowing",
            StreamExecWindowAggregate.class,
            StreamExecWindowRank.class,
            StreamExecWindowDeduplicate.class);
    public static final PrivateField<WindowingStrategy> LEFT_WINDOWING =
            field("leftWindowing", StreamExecWindowJoin.class);
    public static final PrivateField<WindowingStrategy> RIGHT_WINDOWING =
            field("rightWindowing", StreamExecWindowJoin.class);
    public static final PrivateField<TimeAttributeWindowingStrategy> WINDOWING_STRATEGY =
            field("windowingStrategy", StreamExecWindowTableFunction.class);
    public static final PrivateField<LogicalWindow> WINDOW = field("window", StreamExecGroupWindowAggregate.class);
    public static final PrivateField<NamedWindowProperty[]> NAMED_WINDOW_PROPERTIES =
            field("namedWindowProperties", StreamExecWindowAggregate.class, StreamExecGroupWindowAggregate.class);

    // Aggregates
    public static final PrivateField<int[]> GROUPING = field(
            "grouping",
            StreamExecWindowAggregate.class,
            StreamExecGroupWindowAggregate.class,
            StreamExecGroupAggregate.class);
    public static final PrivateField<AggregateCall[]> AGG_CALLS = field(
            "aggCalls",
            StreamExecWindowAggregate.class,
            StreamExecGroupWindowAggregate.class,
            StreamExecGroupAggregate.class);
    public static final PrivateField<boolean[]> AGG_CALL_NEED_RETRACTIONS =
            field("aggCallNeedRetractions", StreamExecGroupAggregate.class);
    public static final PrivateField<Boolean> NEED_RETRACTION = field("needRetraction", StreamExecGroupAggregate.class);
    public static final PrivateField<OverSpec> OVER_SPEC = field("overSpec", StreamExecOverAggregate.class);
    public static final PrivateField<List<StateMetadata>> STATE_METADATA_LIST = field(
            "stateMetadataList",
            StreamExecJoin.class,
            StreamExecRank.class,
            StreamExecDeduplicate.class,
            StreamExecChangelogNormalize.class,
            StreamExecGroupAggregate.class);

    // Top-N, deduplication and patterns
    public static final PrivateField<RankType> RANK_TYPE =
            field("rankType", StreamExecRank.class, StreamExecWindowRank.class);
    public static final PrivateField<RankRange> RANK_RANGE =
            field("rankRange", StreamExecRank.class, StreamExecWindowRank.class);
    public static final PrivateField<Boolean> OUTPUT_RANK_NUMBER =
            field("outputRankNumber", StreamExecRank.class, StreamExecWindowRank.class);
    public static final PrivateField<PartitionSpec> PARTITION_SPEC =
            field("partitionSpec", StreamExecRank.class, StreamExecWindowRank.class);
    public static final PrivateField<SortSpec> SORT_SPEC =
            field("sortSpec", StreamExecRank.class, StreamExecWindowRank.class, StreamExecTemporalSort.class);
    public static final PrivateField<int[]> PARTITION_KEYS = field("partitionKeys", StreamExecWindowDeduplicate.class);
    public static final PrivateField<int[]> UNIQUE_KEYS =
            field("uniqueKeys", StreamExecDeduplicate.class, StreamExecChangelogNormalize.class);
    public static final PrivateField<Boolean> IS_ROWTIME = field("isRowtime", StreamExecDeduplicate.class);
    public static final PrivateField<Boolean> KEEP_LAST_ROW = field("keepLastRow", StreamExecDeduplicate.class);
    public static final PrivateField<Boolean> OUTPUT_INSERT_ONLY =
            field("outputInsertOnly", StreamExecDeduplicate.class);
    public static final PrivateField<MatchSpec> MATCH_SPEC = field("matchSpec", StreamExecMatch.class);
    public static final PrivateField<Map<String, RexNode>> PATTERN_DEFINITIONS =
            field("patternDefinitions", MatchSpec.class);
    public static final PrivateField<Map<String, RexNode>> MEASURES = field("measures", MatchSpec.class);

    // Joins of two streams
    public static final PrivateField<JoinSpec> JOIN_SPEC =
            field("joinSpec", StreamExecJoin.class, StreamExecTemporalJoin.class, StreamExecWindowJoin.class);
    public static final PrivateField<RexNode> NON_EQUI_CONDITION = field("nonEquiCondition", JoinSpec.class);
    public static final PrivateField<IntervalJoinSpec> INTERVAL_JOIN_SPEC =
            field("intervalJoinSpec", StreamExecIntervalJoin.class);
    public static final PrivateField<Integer> LEFT_TIME_ATTRIBUTE_INDEX =
            field("leftTimeAttributeIndex", StreamExecTemporalJoin.class);
    public static final PrivateField<Integer> RIGHT_TIME_ATTRIBUTE_INDEX =
            field("rightTimeAttributeIndex", StreamExecTemporalJoin.class);

    // Lookup joins
    public static final PrivateField<RexNode> PRE_FILTER_CONDITION =
            field("preFilterCondition", StreamExecLookupJoin.class);
    public static final PrivateField<RexNode> REMAINING_JOIN_CONDITION =
            field("remainingJoinCondition", StreamExecLookupJoin.class);
    public static final PrivateField<List<RexNode>> PROJECTION_ON_TEMPORAL_TABLE =
            field("projectionOnTemporalTable", StreamExecLookupJoin.class);
    public static final PrivateField<RexNode> FILTER_ON_TEMPORAL_TABLE =
            field("filterOnTemporalTable", StreamExecLookupJoin.class);
    public static final PrivateField<Boolean> LOOKUP_KEY_CONTAINS_PRIMARY_KEY =
            field("lookupKeyContainsPrimaryKey", StreamExecLookupJoin.class);
    public static final PrivateField<Boolean> UPSERT_MATERIALIZE =
            field("upsertMaterialize", StreamExecLookupJoin.class);
    public static final PrivateField<FunctionCallUtil.AsyncOptions> ASYNC_LOOKUP_OPTIONS =
            field("asyncLookupOptions", StreamExecLookupJoin.class);
    public static final PrivateField<LookupJoinUtil.RetryLookupOptions> RETRY_OPTIONS =
            field("retryOptions", StreamExecLookupJoin.class);
    public static final PrivateField<TemporalTableSourceSpec> TEMPORAL_TABLE_SOURCE_SPEC =
            field("temporalTableSourceSpec", StreamExecLookupJoin.class);
    public static final PrivateField<Map<Integer, FunctionCallUtil.FunctionParam>> LOOKUP_KEYS =
            field("lookupKeys", StreamExecLookupJoin.class);
    public static final PrivateField<ChangelogMode> INPUT_CHANGELOG_MODE =
            field("inputChangelogMode", StreamExecLookupJoin.class);
    public static final PrivateField<int[]> INPUT_UPSERT_KEY = field("inputUpsertKey", StreamExecLookupJoin.class);
    public static final PrivateField<Boolean> PREFER_CUSTOM_SHUFFLE =
            field("preferCustomShuffle", StreamExecLookupJoin.class);

    private NodeFields() {}
}
