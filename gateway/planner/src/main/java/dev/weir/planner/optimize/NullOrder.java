package dev.weir.planner.optimize;

import dev.weir.planner.graph.Nodes;
import org.apache.calcite.config.NullCollation;
import org.apache.flink.table.planner.calcite.FlinkPlannerImpl$;

/** Has NULL sort above every value, as in PostgreSQL, unless a query says otherwise. */
public final class NullOrder {
    private NullOrder() {}

    /** Flink has no setting for it, only a constant that its planners share. */
    public static void followPostgres() {
        Nodes.setProperty(FlinkPlannerImpl$.MODULE$, "defaultNullCollation", NullCollation.HIGH);
    }
}
