package dev.weir.planner.dialect;

import dev.weir.engine.scalar.Scalar;
import dev.weir.planner.flink.PlannerFields;
import java.util.List;
import org.apache.calcite.config.NullCollation;
import org.apache.calcite.plan.RelOptCluster;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rex.RexNode;
import org.apache.flink.table.api.TableConfig;
import org.apache.flink.table.api.internal.TableEnvironmentImpl;
import org.apache.flink.table.api.internal.TableEnvironmentInternal;
import org.apache.flink.table.planner.calcite.FlinkPlannerImpl$;
import org.apache.flink.table.planner.delegation.PlannerBase;
import org.apache.flink.table.planner.utils.ShortcutUtils;

/** Gives Flink's SQL the types and meanings of PostgreSQL's, in queries, views and computed columns alike. */
public final class Dialect {
    /** Among the settings of a job that 0.1.0 made. Its columns and state have Flink's own types, so it keeps them. */
    public static final String SETTING = "weir.dialect";

    private Dialect() {}

    /** Whether the job being planned is one that 0.1.0 made. */
    public static boolean isReleased(TableConfig config) {
        return config.getConfiguration().containsKey(SETTING);
    }

    /** To be called before the environment has parsed anything. */
    public static void install(TableEnvironmentInternal environment) {
        var planner = (PlannerBase) ((TableEnvironmentImpl) environment).getPlanner();
        // NULL sorts above every value, as in PostgreSQL. Flink has only a constant for it, which its planners share.
        PlannerFields.DEFAULT_NULL_COLLATION.set(FlinkPlannerImpl$.MODULE$, NullCollation.HIGH);
        // Flink builds all three in constructors, and has no setting for them. The parser is made again when asked for.
        PlannerFields.PLANNER_CONTEXT.set(planner, new DialectContext(planner.plannerContext()));
        PlannerFields.PARSER.set(planner, null);
        PlannerFields.PARSER.set(environment.getCatalogManager(), planner.getParser());
    }

    /** A call of one of Weir's own functions, for the optimizer's steps. */
    public static RexNode call(RelOptCluster cluster, Scalar function, RelDataType type, RexNode operand) {
        return new OwnCalls(ShortcutUtils.unwrapContext(cluster), cluster.getRexBuilder())
                .call(function, "", type, List.of(operand));
    }
}
