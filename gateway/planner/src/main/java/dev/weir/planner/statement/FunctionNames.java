package dev.weir.planner.statement;

import dev.weir.udfs.BuiltInFunctions;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.calcite.sql.SqlFunction;
import org.apache.calcite.sql.SqlOperator;
import org.apache.flink.table.functions.BuiltInFunctionDefinition;
import org.apache.flink.table.functions.BuiltInFunctionDefinitions;
import org.apache.flink.table.planner.functions.sql.FlinkSqlOperatorTable;

/** The functions that SQL can call without anyone having created them. */
public final class FunctionNames {
    private FunctionNames() {}

    /** In lower case. */
    public static Set<String> names() {
        Stream<String> calcite = FlinkSqlOperatorTable.instance(false).getOperatorList().stream()
                .filter(SqlFunction.class::isInstance)
                .map(SqlOperator::getName);
        // Flink's other definitions exist for the Table API alone.
        Stream<String> flink = BuiltInFunctionDefinitions.getDefinitions().stream()
                .filter(function -> function.hasRuntimeImplementation() && !function.isInternal())
                .map(BuiltInFunctionDefinition::getName);
        return Stream.of(calcite, flink, BuiltInFunctions.names().stream())
                .flatMap(names -> names)
                .map(name -> name.toLowerCase(Locale.ROOT))
                .filter(name -> name.matches("\\w+"))
                .collect(Collectors.toUnmodifiableSet());
    }
}
