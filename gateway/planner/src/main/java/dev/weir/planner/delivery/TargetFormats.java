package dev.weir.planner.delivery;

import dev.weir.engine.format.Format;
import dev.weir.engine.format.builtin.Formats;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.Callable;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.apache.flink.table.api.DataTypes;
import org.apache.flink.table.catalog.Column;
import org.apache.flink.table.types.logical.LogicalType;
import org.apache.flink.table.types.logical.LogicalTypeFamily;
import org.apache.flink.table.types.logical.LogicalTypeRoot;
import org.apache.flink.table.types.logical.utils.LogicalTypeChecks;

/** What {@code INSERT INTO} can write in each format. */
final class TargetFormats {
    private TargetFormats() {}

    /** An option that is missing is left for the connector to ask for. */
    static void require(TargetTable table, String option, Format.Use use, boolean withChanges) {
        String format = table.options().get(option);
        List<String> names = Formats.names(use, withChanges);
        if (format != null && !names.contains(format)) {
            throw table.refusal(
                    "INSERT INTO can't write '%s' = '%s' to the connector '%s'."
                            .formatted(option, format, table.options().get("connector")),
                    "Use one of '" + String.join("', '", names) + "'.");
        }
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
                && Formats.in(table.options())
                        .filter(format -> !format.escapesNestedText())
                        .isPresent()
                && LogicalTypeChecks.hasNested(type, part -> part.is(LogicalTypeFamily.CHARACTER_STRING))) {
            throw table.refusal(
                    Formats.nameIn(table.options()).toUpperCase(Locale.ROOT)
                            + " can't tell the texts within the column \"" + column.getName()
                            + "\" from the marks between them.",
                    "Use the format 'json', or write the column as one STRING.");
        }
        return column;
    }

    /** A time holds milliseconds, whatever its type says. */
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
