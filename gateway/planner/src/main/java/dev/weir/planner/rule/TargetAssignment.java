package dev.weir.planner.rule;

import dev.weir.engine.error.ErrorCode;
import dev.weir.engine.error.WeirException;
import dev.weir.engine.operator.calc.Assignment;
import dev.weir.planner.delivery.Destination;
import dev.weir.planner.delivery.TargetTable;
import dev.weir.planner.graph.Calc;
import dev.weir.planner.graph.Nodes;
import dev.weir.planner.graph.WeirNode;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rex.RexBuilder;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexUtil;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;
import org.apache.flink.table.api.config.ExecutionConfigOptions;
import org.apache.flink.table.planner.plan.nodes.exec.ExecNode;
import org.apache.flink.table.types.logical.BooleanType;
import org.apache.flink.table.types.logical.DecimalType;
import org.apache.flink.table.types.logical.LogicalType;
import org.apache.flink.table.types.logical.LogicalTypeFamily;
import org.apache.flink.table.types.logical.LogicalTypeRoot;
import org.apache.flink.table.types.logical.RowType;
import org.apache.flink.table.types.logical.TimestampType;
import org.apache.flink.table.types.logical.VarBinaryType;
import org.apache.flink.table.types.logical.VarCharType;
import org.apache.flink.table.types.logical.utils.LogicalTypeCasts;
import org.apache.flink.table.types.logical.utils.LogicalTypeChecks;
import org.apache.flink.table.types.logical.utils.LogicalTypeUtils;

/** Ends the plan of an {@code INSERT} with the casts to its target's columns, and the checks that go with them. */
public final class TargetAssignment {
    private final RewriteContext context;
    private final TargetTable table;
    private final Destination destination;
    private final RowType declared;
    private final RexBuilder rex;

    /** A condition under which a row does not fit. */
    private record Problem(RexNode found, String text) {}

    public TargetAssignment(RewriteContext context, TargetTable table, Destination destination) {
        this.context = context;
        this.table = table;
        this.destination = destination;
        declared = table.filled();
        rex = context.rex();
    }

    /** Refuses a query that has other columns than PostgreSQL would assign to the target's. */
    public static void checkColumns(RowType query, TargetTable table) {
        RowType declared = table.filled();
        if (query.getFieldCount() != declared.getFieldCount()) {
            throw new WeirException(
                            ErrorCode.SYNTAX_ERROR,
                            "The query has %d columns, and \"%3$s\" has %2$d."
                                    .formatted(query.getFieldCount(), declared.getFieldCount(), table.name()))
                    .withHint("Select " + String.join(", ", declared.getFieldNames())
                            + " in this order, or list the columns after the table's name.")
                    .near(table.name());
        }
        for (int i = 0; i < query.getFieldCount(); i++) {
            if (!isAssignable(query.getTypeAt(i), declared.getTypeAt(i))) {
                throw new WeirException(
                                ErrorCode.TYPE_MISMATCH,
                                "The column \"%s\" of \"%s\" is of type %s, but the query gives it %s."
                                        .formatted(
                                                declared.getFieldNames().get(i),
                                                table.name(),
                                                shown(declared.getTypeAt(i)),
                                                shown(query.getTypeAt(i))))
                        .withHint("Columns are matched by their order. If that is right, CAST the value.")
                        .near(table.name());
            }
        }
    }

    private static String shown(LogicalType type) {
        return LogicalTypeUtils.removeTimeAttributes(type).copy(true).asSummaryString();
    }

    private static boolean isAssignable(LogicalType from, LogicalType to) {
        if (!from.getChildren().isEmpty()) {
            return holdsEvery(from, to);
        }
        return (from.is(LogicalTypeFamily.NUMERIC) && to.is(LogicalTypeFamily.NUMERIC))
                || (from.is(LogicalTypeRoot.DATE) && to.is(LogicalTypeFamily.TIMESTAMP))
                || LogicalTypeCasts.supportsImplicitCast(from.copy(true), to.copy(true))
                || (to.is(LogicalTypeFamily.CHARACTER_STRING)
                        && from.isAnyOf(LogicalTypeFamily.NUMERIC, LogicalTypeFamily.DATETIME));
    }

    /** Within an array, a map or a row, a cast has no check, so it must not need one. */
    private static boolean holdsEvery(LogicalType from, LogicalType to) {
        List<LogicalType> given = from.getChildren();
        if (!given.isEmpty()) {
            return from.getTypeRoot() == to.getTypeRoot()
                    && given.size() == to.getChildren().size()
                    && IntStream.range(0, given.size())
                            .allMatch(i ->
                                    holdsEvery(given.get(i), to.getChildren().get(i)) && holdsNull(from, to, i));
        }
        if (!LogicalTypeCasts.supportsImplicitCast(from.copy(true), to.copy(true))) {
            return false;
        }
        if (to instanceof DecimalType decimal) {
            return from.is(LogicalTypeFamily.EXACT_NUMERIC)
                    && LogicalTypeChecks.getPrecision(from) - LogicalTypeChecks.getScale(from)
                            <= decimal.getPrecision() - decimal.getScale();
        }
        return !mayBeCut(from, to);
    }

    /** A map's key is NOT NULL whatever was declared, and a format checks it. */
    private static boolean holdsNull(LogicalType from, LogicalType to, int child) {
        return to.getChildren().get(child).isNullable()
                || !from.getChildren().get(child).isNullable()
                || (child == 0 && to.isAnyOf(LogicalTypeRoot.MAP, LogicalTypeRoot.MULTISET));
    }

    private static boolean mayBeCut(LogicalType from, LogicalType to) {
        return hasLength(to)
                && LogicalTypeChecks.getLength(to)
                        < (hasLength(from) ? LogicalTypeChecks.getLength(from) : Integer.MAX_VALUE);
    }

    private static boolean hasLength(LogicalType type) {
        return type.isAnyOf(LogicalTypeFamily.CHARACTER_STRING, LogicalTypeFamily.BINARY_STRING);
    }

    /** @param keyed whether the query has a key, which the casts must then keep whole */
    public ExecNode<?> apply(ExecNode<?> rows, boolean keyed) {
        RowType given = nullable(Nodes.rowType(rows));
        RowType written = destination.target().columns();
        List<RexNode> values = new ArrayList<>();
        List<RexNode> keyValues = new ArrayList<>();
        List<Problem> problems = new ArrayList<>();
        List<RexNode> keyProblems = new ArrayList<>();
        Calcs calcs = new Calcs(context);
        for (int i = 0; i < written.getFieldCount(); i++) {
            int place = destination.places().get(i);
            boolean inKey = table.key().contains(place);
            RexNode value = Calc.reference(context.types(), given, place);
            List<Problem> own = problemsOf(value, given.getTypeAt(place), place, inKey && keyed);
            values.add(cast(cast(value, declared.getTypeAt(place)), written.getTypeAt(i)));
            keyValues.add(
                    inKey ? values.get(i) : calcs.nullOf(written.getFields().get(i)));
            problems.addAll(own);
            own.stream().filter(problem -> inKey).forEach(problem -> keyProblems.add(problem.found()));
        }

        Calc casts = new Calc(values, rex.makeLiteral(true), written);
        for (Problem problem : problems) {
            casts = casts.plus(
                    problem.found(),
                    new RowType.RowField("$problem" + casts.projection().size(), new BooleanType()));
        }
        Calc all = casts;
        Calc key = new Calc(
                keyValues,
                rex.makeCall(SqlStdOperatorTable.NOT, RexUtil.composeDisjunction(rex, keyProblems)),
                written);
        RowType shown = RowType.of(
                given.getChildren().subList(0, declared.getFieldCount()).toArray(LogicalType[]::new),
                declared.getFieldNames().toArray(String[]::new));
        return WeirNode.chained(
                "Assignment(table=[" + table.identifier().asSummaryString() + "])",
                written,
                rows,
                planner -> new Assignment(new Assignment.Spec(
                        calcs.compile(all, given),
                        problems.stream().map(Problem::text).toList(),
                        destination.takes() == Destination.Takes.UPSERTS ? calcs.compile(key, given) : null,
                        shown,
                        written,
                        table.name(),
                        context.setsBadRowsAside() || dropsNulls())));
    }

    /** Flink's setting asks for such rows to be dropped. Here they are listed too. */
    private boolean dropsNulls() {
        return context.config().get(ExecutionConfigOptions.TABLE_EXEC_SINK_NOT_NULL_ENFORCER)
                == ExecutionConfigOptions.NotNullEnforcer.DROP;
    }

    private List<Problem> problemsOf(RexNode value, LogicalType from, int place, boolean mustStayDistinct) {
        LogicalType to = declared.getTypeAt(place);
        String column = "The result's \"" + declared.getFieldNames().get(place) + "\" ";
        List<Problem> problems = new ArrayList<>();
        if (!to.isNullable()) {
            problems.add(new Problem(
                    rex.makeCall(SqlStdOperatorTable.IS_NULL, value),
                    column + "is NULL, and its column is "
                            + (table.key().contains(place) ? "in the PRIMARY KEY." : "NOT NULL.")));
        }
        if (mayBeCut(from, to)) {
            problems.add(new Problem(isLonger(value, to), column + "is too long for " + shown(to) + "."));
        }
        if (mustStayDistinct && mayBeRounded(from, to)) {
            // A wall-clock time is compared in its own zone, where every hour exists.
            LogicalType narrow = from.is(LogicalTypeRoot.TIMESTAMP_WITHOUT_TIME_ZONE)
                            && to.is(LogicalTypeRoot.TIMESTAMP_WITH_LOCAL_TIME_ZONE)
                    ? new TimestampType(LogicalTypeChecks.getPrecision(to))
                    : to;
            problems.add(new Problem(
                    isTrue(rex.makeCall(SqlStdOperatorTable.NOT_EQUALS, cast(cast(value, narrow), from), value)),
                    column + "would be rounded as " + shown(to)
                            + ", so that different results could overwrite each other."));
        }
        return problems;
    }

    private static boolean mayBeRounded(LogicalType from, LogicalType to) {
        return !shown(from).equals(shown(to))
                && (!from.is(LogicalTypeFamily.INTEGER_NUMERIC) || to.is(LogicalTypeFamily.APPROXIMATE_NUMERIC))
                && !to.is(LogicalTypeFamily.CHARACTER_STRING)
                && from.isAnyOf(LogicalTypeFamily.NUMERIC, LogicalTypeFamily.TIMESTAMP, LogicalTypeFamily.TIME);
    }

    /** Flink's cast would cut it short. */
    private RexNode isLonger(RexNode value, LogicalType type) {
        int length = LogicalTypeChecks.getLength(type);
        if (type.is(LogicalTypeFamily.CHARACTER_STRING)) {
            RexNode characters = rex.makeCall(SqlStdOperatorTable.CHAR_LENGTH, cast(value, VarCharType.STRING_TYPE));
            return isTrue(rex.makeCall(
                    SqlStdOperatorTable.GREATER_THAN, characters, rex.makeExactLiteral(BigDecimal.valueOf(length))));
        }
        LogicalType bytes = new VarBinaryType(VarBinaryType.MAX_LENGTH);
        return isTrue(rex.makeCall(
                SqlStdOperatorTable.NOT_EQUALS,
                cast(cast(value, new VarBinaryType(length)), bytes),
                cast(value, bytes)));
    }

    private RexNode isTrue(RexNode condition) {
        return rex.makeCall(SqlStdOperatorTable.IS_TRUE, condition);
    }

    private RexNode cast(RexNode value, LogicalType type) {
        RelDataType wanted = context.types().createFieldTypeFromLogicalType(type.copy(true));
        return value.getType().equals(wanted) ? value : rex.makeAbstractCast(wanted, value, false);
    }

    /** A delete has only its key, and a time attribute is a plain time from here on. */
    private static RowType nullable(RowType row) {
        return new RowType(row.getFields().stream()
                .map(field -> new RowType.RowField(
                        field.getName(),
                        LogicalTypeUtils.removeTimeAttributes(field.getType()).copy(true)))
                .toList());
    }
}
