package dev.weir.planner.text;

import dev.weir.engine.pgtype.TypedColumn;
import dev.weir.planner.lookup.InnerJoins;
import java.util.List;
import java.util.Set;
import java.util.function.UnaryOperator;
import org.apache.calcite.rel.RelHomogeneousShuttle;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Join;
import org.apache.calcite.rex.RexBuilder;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexShuttle;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;
import org.apache.flink.table.planner.functions.sql.FlinkSqlOperatorTable;
import org.jspecify.annotations.Nullable;

/**
 * Makes a join that scans a table find the rows that a lookup would. There PostgreSQL reads the key as a value of the
 * column's type; here both sides are brought to one spelling.
 */
public final class TextKeys extends RelHomogeneousShuttle {
    @Override
    public RelNode visit(RelNode node) {
        RelNode visited = super.visit(node);
        if (!(visited instanceof Join join) || InnerJoins.isLookedUp(join.getRight())) {
            return visited;
        }
        TextColumns input = TextColumns.into(join);
        RexBuilder rex = join.getCluster().getRexBuilder();
        return join.accept(new RexShuttle() {
            @Override
            public RexNode visitCall(RexCall call) {
                return call.isA(SqlKind.EQUALS) ? inOneSpelling(call, input, rex) : super.visitCall(call);
            }
        });
    }

    private static RexNode inOneSpelling(RexCall equality, TextColumns input, RexBuilder rex) {
        TypedColumn left = input.at(equality.getOperands().get(0));
        TypedColumn right = input.at(equality.getOperands().get(1));
        TypedColumn column = hasOneSpelling(left) ? right : left;
        if (column == null || hasOneSpelling(column)) {
            return equality;
        }
        UnaryOperator<RexNode> spelling;
        if (column.type().endsWith("citext")) {
            spelling = text -> rex.makeCall(SqlStdOperatorTable.LOWER, text);
        } else if (left != null && right != null && left.typeId() == right.typeId()) {
            return equality;
        } else if (column.is("character")) {
            spelling = text -> rex.makeCall(FlinkSqlOperatorTable.RTRIM, text);
        } else if (column.is("uuid")) {
            spelling = text -> without(List.of("-", "{", "}"), rex.makeCall(SqlStdOperatorTable.LOWER, text), rex);
        } else {
            throw TextComparisons.refusal(column, "join", "Look it up with FOR SYSTEM_TIME AS OF");
        }
        return rex.makeCall(
                equality.getOperator(),
                equality.getOperands().stream().map(spelling).toList());
    }

    private static boolean hasOneSpelling(@Nullable TypedColumn column) {
        return column == null
                || column.category() == 'E'
                || Set.of("text", "varchar", "name", "char").contains(column.builtInName());
    }

    private static RexNode without(List<String> marks, RexNode text, RexBuilder rex) {
        RexNode rest = text;
        for (String mark : marks) {
            rest = rex.makeCall(FlinkSqlOperatorTable.REPLACE, rest, rex.makeLiteral(mark), rex.makeLiteral(""));
        }
        return rest;
    }
}
