package dev.weir.planner.rule;

import dev.weir.engine.aggregate.AggregateSpec;
import dev.weir.engine.aggregate.AggregateSpec.Function;
import dev.weir.engine.function.NumericAggregate;
import dev.weir.engine.operator.window.shape.WindowGrid;
import dev.weir.engine.operator.window.shape.WindowShape;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import org.apache.calcite.rel.core.AggregateCall;
import org.apache.flink.table.functions.ImperativeAggregateFunction;
import org.apache.flink.table.functions.UserDefinedFunction;
import org.apache.flink.table.planner.codegen.CodeGeneratorContext;
import org.apache.flink.table.planner.codegen.agg.AggsHandlerCodeGenerator;
import org.apache.flink.table.planner.delegation.PlannerBase;
import org.apache.flink.table.planner.functions.bridging.BridgingSqlAggFunction;
import org.apache.flink.table.planner.plan.nodes.exec.ExecNodeConfig;
import org.apache.flink.table.planner.plan.utils.AggregateInfoList;
import org.apache.flink.table.planner.plan.utils.AggregateUtil;
import org.apache.flink.table.planner.utils.JavaScalaConversionUtil;
import org.apache.flink.table.runtime.functions.aggregate.BuiltInAggregateFunction;
import org.apache.flink.table.types.DataType;
import org.apache.flink.table.types.logical.LogicalType;
import org.apache.flink.table.types.logical.LogicalTypeFamily;
import org.apache.flink.table.types.logical.LogicalTypeRoot;
import org.apache.flink.table.types.logical.RowType;
import org.jspecify.annotations.Nullable;

/** Decides how each aggregate call is computed, and has Flink generate code for those that Weir doesn't compute. */
final class AggregateSpecs {
    /** Flink's own aggregates whose merge doesn't depend on order. Their accumulators grow with their values. */
    private static final Set<String> ORDER_FREE = Set.of("COLLECT", "PERCENTILE");

    /** A HOP holds a merged accumulator for each of its slices; past this many, keeping the rows takes less room. */
    private static final int MAX_SLICES_FOR_GROWING_ACCUMULATORS = 16;

    private final PlannerBase planner;
    private final ExecNodeConfig config;
    private final RowType input;
    private final boolean longHop;

    AggregateSpecs(PlannerBase planner, ExecNodeConfig config, RowType input, WindowShape shape) {
        this.planner = planner;
        this.config = config;
        this.input = input;
        WindowGrid grid = shape.grid();
        longHop = grid != null && !grid.cumulative() && grid.slicesPerWindow() > MAX_SLICES_FOR_GROWING_ACCUMULATORS;
    }

    AggregateSpec of(AggregateCall call, RowType.RowField result) {
        Function function = builtin(call);
        if (function == null) {
            return generate(call, result);
        }
        return new AggregateSpec.Builtin(
                result.getName(),
                call.filterArg,
                result.getType(),
                function,
                List.copyOf(call.getArgList()),
                call.isDistinct());
    }

    private @Nullable Function builtin(AggregateCall call) {
        if (call.getAggregation() instanceof BridgingSqlAggFunction bridge) {
            return bridge.getDefinition() instanceof NumericAggregate own ? own.function() : null;
        }
        List<Integer> arguments = call.getArgList();
        LogicalType type = arguments.size() == 1 ? input.getTypeAt(arguments.get(0)) : null;
        boolean numeric = type != null && type.is(LogicalTypeFamily.NUMERIC);
        boolean ordered = type != null && isOrdered(type);
        boolean chosen = type != null && !call.isDistinct();
        return switch (call.getAggregation().getKind()) {
            case COUNT -> Function.COUNT;
            case SUM -> numeric ? Function.SUM : null;
            case SUM0 -> numeric ? Function.SUM0 : null;
            case AVG -> numeric ? Function.AVG : null;
            case MIN -> ordered ? Function.MIN : null;
            case MAX -> ordered ? Function.MAX : null;
            case FIRST_VALUE -> chosen ? Function.FIRST_VALUE : null;
            case LAST_VALUE -> chosen ? Function.LAST_VALUE : null;
            default -> null;
        };
    }

    private static boolean isOrdered(LogicalType type) {
        return type.is(LogicalTypeRoot.BOOLEAN)
                || type.isAnyOf(
                        LogicalTypeFamily.NUMERIC,
                        LogicalTypeFamily.CHARACTER_STRING,
                        LogicalTypeFamily.DATETIME,
                        LogicalTypeFamily.INTERVAL);
    }

    private AggregateSpec generate(AggregateCall call, RowType.RowField result) {
        AggregateInfoList info = AggregateUtil.transformToStreamAggregateInfoList(
                planner.getTypeFactory(),
                input,
                JavaScalaConversionUtil.toScala(List.of(call)),
                new boolean[] {false},
                /* needInputCount= */ false,
                /* isStateBackendDataViews= */ false,
                /* needDistinctInfo= */ true);
        boolean merges = merges(call, info);
        AggsHandlerCodeGenerator generator = new AggsHandlerCodeGenerator(
                        new CodeGeneratorContext(
                                config, planner.getFlinkContext().getClassLoader()),
                        planner.createRelBuilder(),
                        JavaScalaConversionUtil.toScala(input.getChildren()),
                        /* copyInputField= */ true)
                .needAccumulate();
        if (merges) {
            generator.needMerge(0, /* mergedAccOnHeap= */ true, null);
        }
        return new AggregateSpec.Generated(
                result.getName(),
                call.filterArg,
                result.getType(),
                generator.generateAggsHandler("WindowAggregate", info),
                RowType.of(Arrays.stream(info.getAccTypes())
                        .map(DataType::getLogicalType)
                        .toArray(LogicalType[]::new)),
                merges);
    }

    private boolean merges(AggregateCall call, AggregateInfoList info) {
        UserDefinedFunction function = info.aggInfos()[0].function();
        if (call.isDistinct() || !AggregateUtil.doAllSupportPartialMerge(info.aggInfos())) {
            return false;
        }
        if (function instanceof BuiltInAggregateFunction) {
            return !longHop && ORDER_FREE.contains(call.getAggregation().getName());
        }
        return function instanceof ImperativeAggregateFunction;
    }
}
