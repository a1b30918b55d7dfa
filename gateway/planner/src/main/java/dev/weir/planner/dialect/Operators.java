package dev.weir.planner.dialect;

import dev.weir.engine.aggregate.AggregateSpec.Function;
import dev.weir.engine.function.NumericAggregate;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.apache.calcite.sql.SqlBasicFunction;
import org.apache.calcite.sql.SqlFunctionCategory;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlOperator;
import org.apache.calcite.sql.SqlOperatorTable;
import org.apache.calcite.sql.SqlSyntax;
import org.apache.calcite.sql.type.OperandTypes;
import org.apache.calcite.sql.type.SqlTypeFamily;
import org.apache.calcite.sql.validate.SqlNameMatcher;
import org.apache.flink.table.catalog.ContextResolvedFunction;
import org.apache.flink.table.functions.FunctionIdentifier;
import org.apache.flink.table.planner.calcite.FlinkTypeFactory;
import org.apache.flink.table.planner.functions.bridging.BridgingSqlAggFunction;
import org.apache.flink.table.planner.plan.type.FlinkReturnTypes;
import org.jspecify.annotations.Nullable;

/** Finds functions by name, for the validator and for stored plans. The dialect's own hide Flink's. */
record Operators(SqlOperatorTable stock, OwnCalls own) implements SqlOperatorTable {
    private static final Map<String, Function> AGGREGATES = Map.of(
            "SUM", Function.SUM,
            "AVG", Function.AVG,
            "VAR_POP", Function.VAR_POP,
            "VAR_SAMP", Function.VAR_SAMP,
            "VARIANCE", Function.VAR_SAMP,
            "STDDEV_POP", Function.STDDEV_POP,
            "STDDEV_SAMP", Function.STDDEV_SAMP,
            "STDDEV", Function.STDDEV_SAMP);

    /** Takes PostgreSQL's flags as well. */
    private static final SqlOperator REGEXP_REPLACE = SqlBasicFunction.create(
            "REGEXP_REPLACE",
            FlinkReturnTypes.VARCHAR_FORCE_NULLABLE,
            OperandTypes.family(Collections.nCopies(4, SqlTypeFamily.CHARACTER), place -> place == 3));

    @Override
    public void lookupOperatorOverloads(
            SqlIdentifier identifier,
            @Nullable SqlFunctionCategory category,
            SqlSyntax syntax,
            List<SqlOperator> found,
            SqlNameMatcher matcher) {
        String name = identifier.isSimple() ? identifier.getSimple().toUpperCase(Locale.ROOT) : "";
        Function aggregate = AGGREGATES.get(name);
        if (aggregate != null) {
            found.add(BridgingSqlAggFunction.of(
                    own.context(),
                    (FlinkTypeFactory) own.rex().getTypeFactory(),
                    ContextResolvedFunction.permanent(FunctionIdentifier.of(name), new NumericAggregate(aggregate))));
        } else if (name.equals(REGEXP_REPLACE.getName()) && category != null) {
            // A stored plan gives no category, and means Flink's.
            found.add(REGEXP_REPLACE);
        } else {
            own.named(name)
                    .ifPresentOrElse(
                            found::add,
                            () -> stock.lookupOperatorOverloads(identifier, category, syntax, found, matcher));
        }
    }

    @Override
    public List<SqlOperator> getOperatorList() {
        return stock.getOperatorList();
    }
}
