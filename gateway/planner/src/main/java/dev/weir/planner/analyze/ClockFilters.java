package dev.weir.planner.analyze;

import dev.weir.engine.error.ErrorCode;
import dev.weir.engine.error.WeirException;
import dev.weir.planner.lookup.Scans;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Aggregate;
import org.apache.calcite.rel.core.AggregateCall;
import org.apache.calcite.rel.core.Filter;
import org.apache.calcite.rel.core.Join;
import org.apache.calcite.rel.core.Match;
import org.apache.calcite.rel.core.Project;
import org.apache.calcite.rel.core.SetOp;
import org.apache.calcite.rel.core.TableFunctionScan;
import org.apache.calcite.rel.core.Window;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rel.type.RelDataTypeField;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexFieldAccess;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.type.SqlTypeUtil;
import org.apache.flink.table.planner.calcite.FlinkTypeFactory;
import org.apache.flink.table.planner.plan.utils.WindowUtil;

/**
 * Refuses a live table whose choice of rows depends on the clock. A job tests each row once, so none would leave or
 * enter as time passes.
 */
public final class ClockFilters {
    /** What a value is worked out from. */
    private enum Origin {
        /** The time of the query, such as {@code NOW()}. */
        CLOCK,
        /** The time at which the job reads the row, which is then a fact about that row. */
        READING_TIME,
        EVENT_TIME,
        STREAM,
        /** A row that is looked up, and so is meant to be judged as of that moment. */
        TABLE,
        /** A test whose answer changes as time passes. */
        PASSING_TEST
    }

    private static final Set<String> CLOCKS = Set.of(
            "NOW",
            "CURRENT_TIMESTAMP",
            "CURRENT_DATE",
            "CURRENT_TIME",
            "LOCALTIMESTAMP",
            "LOCALTIME",
            "UNIX_TIMESTAMP");
    private static final Set<String> READING_CLOCKS = Set.of("PROCTIME", "CURRENT_ROW_TIMESTAMP");

    /** The last clock that the plan was seen to read, at which the error points. */
    private String clock = "";

    private ClockFilters() {}

    public static void refuse(RelNode plan) {
        if (Scans.anyLive(plan)) {
            new ClockFilters().columnsOf(plan);
        }
    }

    /** Checks the node and all beneath it, and gives the origins of each of its columns. */
    private List<Set<Origin>> columnsOf(RelNode node) {
        List<List<Set<Origin>>> inputs =
                node.getInputs().stream().map(this::columnsOf).toList();
        List<Set<Origin>> input = inputs.stream().flatMap(List::stream).toList();
        if (node instanceof Project project) {
            return project.getProjects().stream()
                    .map(column -> originsOf(column, input))
                    .toList();
        } else if (node instanceof Filter filter) {
            check(originsOf(filter.getCondition(), input));
            return input;
        } else if (node instanceof Join join) {
            check(originsOf(join.getCondition(), input));
            return input.subList(0, node.getRowType().getFieldCount());
        } else if (node instanceof SetOp) {
            return IntStream.range(0, inputs.get(0).size())
                    .mapToObj(column -> union(inputs.stream().map(each -> each.get(column))))
                    .toList();
        } else if (node instanceof Match match) {
            match.getPatternDefinitions().values().forEach(definition -> check(originsOf(definition, input)));
        }
        List<Set<Origin>> known = node instanceof Aggregate aggregate
                ? aggregated(aggregate, input)
                : node instanceof Window over ? aggregated(over, input) : List.of();
        return node.getRowType().getFieldList().stream()
                .map(field ->
                        field.getIndex() < known.size() ? known.get(field.getIndex()) : passedOn(node, field, input))
                .toList();
    }

    private List<Set<Origin>> aggregated(Aggregate aggregate, List<Set<Origin>> input) {
        List<Set<Origin>> columns = new ArrayList<>();
        aggregate.getGroupSet().forEach(key -> columns.add(check(input.get(key))));
        for (AggregateCall call : aggregate.getAggCallList()) {
            if (call.hasFilter()) {
                check(input.get(call.filterArg));
            }
            columns.add(resultOf(call.getArgList().stream().map(input::get)));
        }
        return columns;
    }

    private List<Set<Origin>> aggregated(Window over, List<Set<Origin>> input) {
        List<Set<Origin>> columns = new ArrayList<>(input);
        over.groups.stream()
                .flatMap(group -> group.aggCalls.stream())
                .forEach(call ->
                        columns.add(resultOf(call.getOperands().stream().map(each -> originsOf(each, input)))));
        return columns;
    }

    /** A test within an aggregate's argument, as in {@code SUM(CASE …)}, chooses rows as a filter does. */
    private Set<Origin> resultOf(Stream<Set<Origin>> arguments) {
        return check(union(Stream.concat(arguments, Stream.of(Set.of(Origin.STREAM)))));
    }

    /** A column of any other node is its input's of that name, or else something new about a stream's row. */
    private static Set<Origin> passedOn(RelNode node, RelDataTypeField field, List<Set<Origin>> input) {
        if (Scans.isTable(node)) {
            return Set.of(Origin.TABLE);
        }
        if (FlinkTypeFactory.isTimeIndicatorType(field.getType())) {
            return timeOf(field.getType());
        }
        int column = node.getInputs().stream()
                .flatMap(each -> each.getRowType().getFieldNames().stream())
                .toList()
                .indexOf(field.getName());
        if (column >= 0) {
            return input.get(column);
        }
        return node instanceof TableFunctionScan scan && WindowUtil.isWindowTableFunctionCall(scan.getCall())
                ? timeOf(node.getRowType().getFieldList().get(input.size() + 2).getType())
                : Set.of(Origin.STREAM);
    }

    private static Set<Origin> timeOf(RelDataType type) {
        return Set.of(
                Origin.STREAM,
                FlinkTypeFactory.isProctimeIndicatorType(type) ? Origin.READING_TIME : Origin.EVENT_TIME);
    }

    private Set<Origin> originsOf(RexNode value, List<Set<Origin>> input) {
        if (value instanceof RexInputRef column) {
            // An OVER numbers its constants after its input's columns.
            return column.getIndex() < input.size() ? input.get(column.getIndex()) : Set.of();
        }
        if (value instanceof RexFieldAccess access) {
            return access.getReferenceExpr().isA(SqlKind.CORREL_VARIABLE)
                    ? Set.of(Origin.STREAM)
                    : originsOf(access.getReferenceExpr(), input);
        }
        if (!(value instanceof RexCall call)) {
            return Set.of();
        }
        String name = call.getOperator().getName();
        if (call.getOperands().isEmpty() && (CLOCKS.contains(name) || READING_CLOCKS.contains(name))) {
            clock = CLOCKS.contains(name) || clock.isEmpty() ? name : clock;
            return Set.of(CLOCKS.contains(name) ? Origin.CLOCK : Origin.READING_TIME);
        }
        Set<Origin> origins = union(call.getOperands().stream().map(operand -> originsOf(operand, input)));
        if (!SqlTypeUtil.isBoolean(call.getType())) {
            return origins;
        }
        boolean passing = origins.contains(Origin.PASSING_TEST)
                || (origins.contains(Origin.CLOCK)
                        && (origins.contains(Origin.STREAM) || !origins.contains(Origin.TABLE)))
                || (origins.contains(Origin.READING_TIME) && origins.contains(Origin.EVENT_TIME));
        return Set.of(passing ? Origin.PASSING_TEST : Origin.STREAM);
    }

    private Set<Origin> check(Set<Origin> origins) {
        if (origins.contains(Origin.PASSING_TEST)) {
            throw new WeirException(ErrorCode.NOT_SUPPORTED, "A live table can't choose its rows by the clock.")
                    .withDetail("Each row is tested once, so none would leave or enter the table as time passes.")
                    .withHint("Put the condition in the query that reads the table, or in a PostgreSQL view over it."
                            + " For a total over the latest minutes, use HOP.")
                    .near(clock);
        }
        return origins;
    }

    private static Set<Origin> union(Stream<Set<Origin>> sets) {
        return sets.flatMap(Set::stream).collect(Collectors.toSet());
    }
}
