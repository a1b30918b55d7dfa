package dev.weir.planner.lookup;

import dev.weir.engine.error.ErrorCode;
import dev.weir.engine.error.WeirException;
import java.util.ArrayDeque;
import java.util.Deque;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Calc;
import org.apache.calcite.rel.core.Filter;
import org.apache.calcite.rel.core.Join;
import org.apache.calcite.rel.core.Project;
import org.apache.calcite.rel.core.TableScan;
import org.apache.calcite.rel.core.Union;
import org.apache.flink.table.planner.plan.nodes.calcite.Sink;
import org.apache.flink.table.planner.plan.nodes.physical.stream.StreamPhysicalLookupJoin;
import org.apache.flink.table.planner.plan.utils.ChangelogPlanUtils;

/** Refuses a live job whose result would rest on an ordinary table as it once was. */
final class FrozenInputs {
    private static final String OR_A_STREAM = " If its rows are events, add a WATERMARK to its CREATE TABLE.";
    private static final String OR_A_COPY = " If its rows are events, send them to a stored stream or a Kafka topic.";

    private FrozenInputs() {}

    /** Every table that the plan does not look up would be read just once. */
    static void refuse(RelNode plan) {
        refuse(plan, new ArrayDeque<>());
    }

    /** @param above the nodes that take this one's rows, nearest first, less projections and filters */
    private static void refuse(RelNode node, Deque<RelNode> above) {
        if (Scans.isTable(node)) {
            String name = Scans.nameOf(((TableScan) node).getTable());
            throw new WeirException(
                            ErrorCode.NOT_SUPPORTED,
                            "A live job would read the table \"" + name + "\" just once, and miss its later changes.")
                    .withDetail("It can only look rows up in a table, by a JOIN or a LEFT JOIN from a stream.")
                    .withHint(advice(above) + (Scans.isElsewhere(node) ? OR_A_COPY : OR_A_STREAM))
                    .near(name);
        }
        if (Scans.isLookup(node)) {
            return;
        }
        Deque<RelNode> path = new ArrayDeque<>(above);
        if (!(node instanceof Project || node instanceof Filter)) {
            path.push(node);
        }
        node.getInputs().forEach(input -> refuse(input, path));
    }

    private static String advice(Deque<RelNode> above) {
        if (above.peek() instanceof Union) {
            return "Keep the stream's rows in a materialized table, and write the UNION in a PostgreSQL view over that.";
        }
        if (above.peek() instanceof Join join
                && Scans.anyStream(join)
                && join.getJoinType().projectsRight()) {
            boolean keepsTable = (join.getJoinType().generatesNullsOnRight() && InnerJoins.isTable(join.getLeft()))
                    || (join.getJoinType().generatesNullsOnLeft() && InnerJoins.isTable(join.getRight()));
            if (keepsTable) {
                return "Write stream LEFT JOIN table, and add the table's other rows in a PostgreSQL view over the result.";
            }
            return Scans.anyLive(join)
                    ? "Join by an equality with a bare column of the table, in that column's type. A PostgreSQL view can make an expression into one."
                    : "Join the table to the live stream, not to the files.";
        }
        return "Join it instead of EXISTS, IN or a subquery, with LEFT JOIN … IS NULL for their opposites."
                + " To aggregate it, take out repeats or join it to other tables first, join a PostgreSQL view that does so.";
    }

    /**
     * To take back a row that has changed, a lookup join looks it up again, and may find something else by then. That is
     * harmless only if each row finds at most one, and the result is then written by its key.
     */
    static RelNode refuseLookupsOfChangingRows(RelNode plan) {
        refuseLookupsOfChangingRows(plan, true);
        return plan;
    }

    private static void refuseLookupsOfChangingRows(RelNode node, boolean isLast) {
        boolean harmless = false;
        if (node instanceof StreamPhysicalLookupJoin join) {
            harmless = isLast && join.lookupKeyContainsPrimaryKey();
            if (!harmless && !ChangelogPlanUtils.inputInsertOnly(join) && Scans.anyLive(join)) {
                String name = Scans.nameOf(join.temporalTable());
                throw new WeirException(
                                ErrorCode.NOT_SUPPORTED,
                                "A live job can't join the table \"" + name + "\" to rows that change.")
                        .withDetail("The table might have changed too by the time that a row has to be taken back.")
                        .withHint("Join it to the stream before the GROUP BY, Top-N or outer join, or join it in a"
                                + " PostgreSQL view over the result.")
                        .near(name);
            }
        }
        for (RelNode input : node.getInputs()) {
            refuseLookupsOfChangingRows(input, harmless || (isLast && (node instanceof Calc || node instanceof Sink)));
        }
    }
}
