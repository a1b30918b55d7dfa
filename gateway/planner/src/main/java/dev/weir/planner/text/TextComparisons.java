package dev.weir.planner.text;

import dev.weir.engine.error.ErrorCode;
import dev.weir.engine.error.WeirException;
import dev.weir.engine.pgtype.TypedColumn;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Aggregate;
import org.apache.calcite.rel.core.Filter;
import org.apache.calcite.rel.core.Join;
import org.apache.calcite.rel.core.Project;
import org.apache.calcite.rel.core.Sort;
import org.apache.calcite.rex.RexBuilder;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexLiteral;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexOver;
import org.apache.calcite.rex.RexSubQuery;
import org.apache.calcite.rex.RexUtil;
import org.apache.calcite.sql.SqlKind;
import org.jspecify.annotations.Nullable;

/**
 * Refuses a comparison that would differ from PostgreSQL's because Flink has only a column's text: an enum sorts by its
 * declaration, and "9 days" is less than "10 days".
 */
public final class TextComparisons {
    private static final Set<String> SORTED_AS_TEXT =
            Set.of("text", "varchar", "bpchar", "name", "char", "uuid", "macaddr");
    private static final Set<SqlKind> ORDERINGS = EnumSet.of(
            SqlKind.LESS_THAN,
            SqlKind.LESS_THAN_OR_EQUAL,
            SqlKind.GREATER_THAN,
            SqlKind.GREATER_THAN_OR_EQUAL,
            SqlKind.MIN,
            SqlKind.MAX);
    private static final Set<SqlKind> EQUALITIES =
            EnumSet.of(SqlKind.EQUALS, SqlKind.NOT_EQUALS, SqlKind.IS_DISTINCT_FROM, SqlKind.IS_NOT_DISTINCT_FROM);
    private static final Pattern UUID_TEXT = Pattern.compile("[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}");

    private final TextColumns input;
    private final RexBuilder rex;

    private TextComparisons(RelNode node) {
        input = TextColumns.into(node);
        rex = node.getCluster().getRexBuilder();
    }

    public static void check(RelNode query) {
        query.getInputs().forEach(TextComparisons::check);
        new TextComparisons(query).checkNode(query);
    }

    private void checkNode(RelNode node) {
        if (node instanceof Project project) {
            project.getProjects().forEach(this::checkExpression);
        } else if (node instanceof Filter filter) {
            checkExpression(filter.getCondition());
        } else if (node instanceof Join join) {
            checkExpression(join.getCondition());
        } else if (node instanceof Sort sort) {
            sort.getCollation().getKeys().forEach(key -> requireTextOrder(input.at(key)));
        } else if (node instanceof Aggregate aggregate) {
            aggregate.getGroupSet().forEach(key -> requireExactEquality(input.at(key)));
            aggregate
                    .getAggCallList()
                    .forEach(call -> call.getArgList().forEach(argument -> {
                        if (ORDERINGS.contains(call.getAggregation().getKind())) {
                            requireTextOrder(input.at(argument));
                        } else if (call.isDistinct()) {
                            requireExactEquality(input.at(argument));
                        }
                    }));
        }
    }

    private void checkExpression(RexNode expression) {
        if (!(expression instanceof RexCall call)) {
            return;
        }
        if (call instanceof RexSubQuery subquery) {
            check(subquery.rel);
        } else if (call instanceof RexOver over) {
            over.getWindow().orderKeys.forEach(key -> requireTextOrder(input.at(key.left)));
            over.getWindow().partitionKeys.forEach(key -> requireExactEquality(input.at(key)));
        }
        List<RexNode> operands = call.getOperands();
        for (int i = 0; i < operands.size(); i++) {
            TypedColumn column = input.at(operands.get(i));
            if (column == null) {
                checkExpression(operands.get(i));
            } else if (ORDERINGS.contains(call.getKind())) {
                requireTextOrder(column);
            } else if (EQUALITIES.contains(call.getKind())
                    && RexUtil.removeCast(operands.get(1 - i)) instanceof RexLiteral constant) {
                requireOneSpelling(column, constant);
            } else if (call.isA(SqlKind.SEARCH)) {
                checkExpression(RexUtil.expandSearch(rex, null, call));
            }
        }
    }

    private static void requireTextOrder(@Nullable TypedColumn column) {
        if (column != null && !SORTED_AS_TEXT.contains(column.builtInName())) {
            throw refusal(column, "sort", "Sort by a number that a PostgreSQL view computes from it");
        }
    }

    /** A string type of an extension, such as citext, exists to compare differently. */
    private static void requireExactEquality(@Nullable TypedColumn column) {
        if (column != null && column.category() == 'S' && !column.builtIn()) {
            throw refusal(column, "group", "Group by LOWER(" + column.name() + ") or the like");
        }
    }

    private static void requireOneSpelling(TypedColumn column, RexLiteral constant) {
        if (constant.isNull()
                || column.category() == 'E'
                || (column.builtIn() && column.category() == 'S')
                || column.builtInName().equals("char")) {
            return;
        }
        if (!column.is("uuid")) {
            throw refusal(column, "compare", "Compare it in a PostgreSQL view");
        }
        if (!UUID_TEXT
                .matcher(String.valueOf(constant.getValueAs(String.class)))
                .matches()) {
            throw refusal(column, "compare", "Write the uuid in small letters, with its four dashes");
        }
    }

    static WeirException refusal(TypedColumn column, String verb, String advice) {
        return new WeirException(
                        ErrorCode.NOT_SUPPORTED,
                        "Flink reads the " + column.type() + " column \"" + column.name() + "\" as text, so it can't "
                                + verb + " it as PostgreSQL does.")
                .withHint(advice + ", or write CONCAT(" + column.name() + ") to mean its text.")
                .near(column.name());
    }
}
