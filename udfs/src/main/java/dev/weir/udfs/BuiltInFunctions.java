package dev.weir.udfs;

import dev.weir.udfs.aggregate.ApproxDistinct;
import dev.weir.udfs.aggregate.ApproxPercentile;
import dev.weir.udfs.aggregate.LastN;
import dev.weir.udfs.scalar.AfterHours;
import dev.weir.udfs.scalar.ArrayAvg;
import dev.weir.udfs.scalar.ArraySum;
import dev.weir.udfs.table.CountWindow;
import dev.weir.udfs.table.Deduplicate;
import dev.weir.udfs.table.Disorder;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import org.apache.flink.table.functions.FunctionDefinition;

/** The functions that Weir adds to Flink's. A statement that calls one goes to Flink, so PostgreSQL must lack the name. */
public final class BuiltInFunctions {
    private static final Map<String, Supplier<FunctionDefinition>> FUNCTIONS = Map.of(
            "AFTER_HOURS", AfterHours::new,
            "APPROX_DISTINCT", ApproxDistinct::new,
            "APPROX_PERCENTILE", ApproxPercentile::new,
            "ARRAY_AVG", ArrayAvg::new,
            "ARRAY_SUM", ArraySum::new,
            "COUNT_HOP", CountWindow::hopping,
            "COUNT_TUMBLE", CountWindow::tumbling,
            "DEDUPLICATE", Deduplicate::new,
            "DISORDER", Disorder::new,
            "LAST_N", LastN::new);

    private BuiltInFunctions() {}

    public static Set<String> names() {
        return FUNCTIONS.keySet();
    }

    public static Optional<FunctionDefinition> named(String name) {
        return Optional.ofNullable(FUNCTIONS.get(name.toUpperCase(Locale.ROOT))).map(Supplier::get);
    }
}
