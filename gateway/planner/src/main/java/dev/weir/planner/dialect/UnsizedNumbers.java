package dev.weir.planner.dialect;

import dev.weir.engine.pgtype.PgTypes;
import dev.weir.planner.flink.PlannerFields;
import org.apache.calcite.sql.SqlBasicTypeNameSpec;
import org.apache.calcite.sql.SqlCollectionTypeNameSpec;
import org.apache.calcite.sql.SqlDataTypeSpec;
import org.apache.calcite.sql.SqlMapTypeNameSpec;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlTypeNameSpec;
import org.apache.calcite.sql.type.SqlTypeName;
import org.apache.flink.sql.parser.ddl.SqlTableColumn;
import org.apache.flink.sql.parser.ddl.table.SqlCreateTable;
import org.apache.flink.sql.parser.type.ExtendedSqlRowTypeNameSpec;

/** Gives {@code NUMERIC} and {@code DECIMAL} with no size room for a fraction. Flink would take ten whole digits. */
public final class UnsizedNumbers {
    private UnsizedNumbers() {}

    public static void widenColumns(SqlCreateTable table) {
        for (SqlNode column : table.getColumnList()) {
            if (column instanceof SqlTableColumn.SqlRegularColumn regular) {
                widen(regular.getType());
            } else if (column instanceof SqlTableColumn.SqlMetadataColumn metadata) {
                widen(metadata.getType());
            }
        }
    }

    /** Changes the type in place, so that the statement's words keep their places. */
    static void widen(SqlDataTypeSpec type) {
        widen(type.getTypeNameSpec());
    }

    private static void widen(SqlTypeNameSpec type) {
        if (type instanceof SqlCollectionTypeNameSpec collection) {
            widen(collection.getElementTypeName());
        } else if (type instanceof SqlMapTypeNameSpec map) {
            widen(map.getKeyType());
            widen(map.getValType());
        } else if (type instanceof ExtendedSqlRowTypeNameSpec row) {
            row.getFieldTypes().forEach(UnsizedNumbers::widen);
        } else if (type instanceof SqlBasicTypeNameSpec basic
                && basic.getPrecision() < 0
                && basic.getTypeName().getSimple().equals(SqlTypeName.DECIMAL.name())) {
            PlannerFields.PRECISION.set(basic, PgTypes.UNSIZED_NUMBER.getPrecision());
            PlannerFields.SCALE.set(basic, PgTypes.UNSIZED_NUMBER.getScale());
        }
    }
}
