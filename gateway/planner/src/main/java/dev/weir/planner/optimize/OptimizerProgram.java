package dev.weir.planner.optimize;

import dev.weir.engine.reader.Extent;
import dev.weir.planner.analyze.ClockFilters;
import dev.weir.planner.dialect.Dialect;
import dev.weir.planner.flink.PlannerFields;
import dev.weir.planner.lookup.LookupJoins;
import dev.weir.planner.lookup.Scans;
import dev.weir.planner.text.TextKeys;
import org.apache.calcite.rel.rules.CoreRules;
import org.apache.calcite.tools.RuleSets;
import org.apache.flink.table.api.TableConfig;
import org.apache.flink.table.planner.calcite.CalciteConfig;
import org.apache.flink.table.planner.calcite.CalciteConfigBuilder;
import org.apache.flink.table.planner.plan.optimize.program.FlinkDecorrelateProgram;
import org.apache.flink.table.planner.plan.optimize.program.FlinkGroupProgram;
import org.apache.flink.table.planner.plan.optimize.program.FlinkOptimizeProgram;
import org.apache.flink.table.planner.plan.optimize.program.FlinkRuleSetProgram;
import org.apache.flink.table.planner.plan.optimize.program.FlinkStreamProgram;

/** Flink's optimizer, less the rules that would change a query's answer, and with this package's steps. */
public final class OptimizerProgram {
    private OptimizerProgram() {}

    /** @param isTable whether the query fills a materialized table */
    public static CalciteConfig of(TableConfig config, Extent extent, boolean isTable) {
        var program = FlinkStreamProgram.buildProgram(config);
        program.getProgramNames().forEach(name -> amend(program.get(name).get()));
        program.addFirst("over", new OverProgram());
        program.addFirst("subqueries", new SubqueryProgram());
        program.addBefore(
                FlinkStreamProgram.PHYSICAL(), "over_names", (plan, context) -> OverProgram.withDistinctNames(plan));
        program.addBefore(FlinkStreamProgram.PHYSICAL(), "top_n", new TopNProgram());
        if (!Dialect.isReleased(config)) {
            program.addFirst("grouping_sets", new GroupingSetsProgram());
            program.addFirst("filtered_arguments", new FilteredArgumentsProgram());
            program.addBefore(
                    FlinkStreamProgram.DEFAULT_REWRITE(),
                    "empty_input",
                    new EmptyInputProgram(plan -> extent instanceof Extent.AsDeclared && Scans.anyLive(plan)));
            program.addLast("over_orders", (plan, context) -> OverProgram.refuseFaultyOrders(plan));
            LookupJoins.install(program, extent, plan -> {
                if (isTable && extent instanceof Extent.AsDeclared) {
                    ClockFilters.refuse(plan);
                }
            });
        }
        program.addBefore(FlinkStreamProgram.LOGICAL(), "text_keys", (plan, context) -> plan.accept(new TextKeys()));
        return new CalciteConfigBuilder().replaceStreamProgram(program).build();
    }

    private static void amend(FlinkOptimizeProgram<?> step) {
        if (step instanceof FlinkGroupProgram<?> group) {
            // SubqueryProgram has left it nothing to do, and it fails on some plans even so.
            PlannerFields.PROGRAMS.of(group).removeIf(member -> member._1() instanceof FlinkDecorrelateProgram);
            PlannerFields.PROGRAMS.of(group).forEach(member -> amend(member._1()));
        } else if (step instanceof FlinkRuleSetProgram<?> rules) {
            // Done to window_start or to a session's key, this would leave a plain GROUP BY.
            rules.remove(RuleSets.ofList(CoreRules.AGGREGATE_PROJECT_PULL_UP_CONSTANTS));
            PlannerFields.RULES
                    .of(rules)
                    .replaceAll(rule -> ProjectRules.keepingAnswers(SessionRules.keepingSessions(rule)));
        }
    }
}
