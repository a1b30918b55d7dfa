package dev.weir.planner.delivery;

import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.stream.Collectors;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.apache.flink.table.api.DataTypes;
import org.apache.flink.table.catalog.Column;
import org.apache.flink.table.types.logical.LogicalType;
import org.apache.flink.table.types.logical.LogicalTypeFamily;
import org.apache.flink.table.types.logical.LogicalTypeRoot;
import org.apache.flink.table.types.logical.utils.LogicalTypeChecks;

/** The list of formats that {@code INSERT INTO} can write. */
final class TargetFormats {
    static final List<String> OF_ROWS = List.of("json", "csv");
    static final List<String> OF_CHANGES = List.of("debezium-json", "canal-json", "maxwell-json", "ogg-json");

    /** One value's bytes. In a file, nothing would tell where they end. */
    static final List<String> OF_VALUES = List.of("raw");

    private TargetFormats() {}

    /** An option that is missing is left for the connector to ask for. */
    static void require(TargetTable table, String option, List<List<String>> allowed) {
        String format = table.options().get(option);
        List<String> names = allowed.stream().flatMap(List::stream).toList();
        if (format != null && !names.contains(format)) {
            throw table.refusal(
                    "INSERT INTO can't write '%s' = '%s' to the connector '%s'."
                            .formatted(option, format, table.options().get("connector")),
                    "Use one of " + names.stream().map(name -> "'" + name + "'").collect(Collectors.joining(", "))
                            + ".");
        }
    }

    static boolean writesChanges(Map<String, String> options) {
        return OF_CHANGES.contains(valueFormat(options));
    }

    private static String valueFormat(Map<String, String> options) {
        return options.getOrDefault("value.format", options.getOrDefault("format", ""));
    }

    /** The column as a format is to see it. Flink's JSON drops the fraction of a TIME, so that is handed over as text. */
    static Column written(TargetTable table, Column column) {
        LogicalType type = column.getDataType().getLogicalType();
        if (hasFraction(type)) {
            return Column.physical(
                    column.getName(),
                    type.isNullable() ? DataTypes.STRING() : DataTypes.STRING().notNull());
        }
        if (LogicalTypeChecks.hasNested(type, TargetFormats::hasFraction)) {
            throw table.refusal(
                    "The times within the column \"" + column.getName()
                            + "\" would be written without their fractions.",
                    "Declare them as STRING.");
        }
        if (!type.getChildren().isEmpty()
                && "csv".equals(valueFormat(table.options()))
                && LogicalTypeChecks.hasNested(type, part -> part.is(LogicalTypeFamily.CHARACTER_STRING))) {
            throw table.refusal(
                    "CSV can't tell the texts within the column \"" + column.getName()
                            + "\" from the marks between them.",
                    "Use the format 'json', or write the column as one STRING.");
        }
        return column;
    }

    /** Flink takes every declared time for a TIME(0), though it holds milliseconds. */
    private static boolean hasFraction(LogicalType type) {
        return type.is(LogicalTypeRoot.TIME_WITHOUT_TIME_ZONE);
    }

    /** Flink's formats find out that they lack a type only as they are set up. */
    static <T> T setUp(TargetTable table, Callable<T> encoder) {
        try {
            return encoder.call();
        } catch (Exception e) {
            throw table.refusal(
                            "The format of \"" + table.name() + "\" can't write its columns.",
                            "Declare them with other types, or use another format.")
                    .withDetail(ExceptionUtils.getRootCause(e).getMessage());
        }
    }
}
