package dev.weir.planner.statement;

import java.time.ZoneId;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.table.planner.codegen.CodeGeneratorContext;
import org.apache.flink.table.planner.functions.casting.RowDataToStringConverterImpl;
import org.apache.flink.table.types.DataType;
import org.apache.flink.table.utils.print.RowDataToStringConverter;

/** Prints values as Flink's own queries do for its SQL client. */
public final class RowPrinters {
    private RowPrinters() {}

    public static RowDataToStringConverter of(DataType row, ZoneId zone) {
        ClassLoader loader = RowPrinters.class.getClassLoader();
        return new RowDataToStringConverterImpl(
                row, zone, loader, false, new CodeGeneratorContext(new Configuration(), loader));
    }
}
