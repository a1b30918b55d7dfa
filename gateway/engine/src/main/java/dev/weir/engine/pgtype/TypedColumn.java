package dev.weir.engine.pgtype;

import java.sql.ResultSet;
import java.sql.SQLException;
import org.apache.flink.table.api.DataTypes;
import org.apache.flink.table.types.DataType;

/**
 * A column of a PostgreSQL relation, with any domain followed down to its base type.
 *
 * @param type the type of the value, or of an array's elements, as SQL spells it without a size
 * @param modifier {@code atttypmod}: -1 where the declaration gave no size
 * @param builtInName the type's short name, as {@code int4}, if it is PostgreSQL's own; else empty
 * @param category {@code typcategory}, such as E for an enum and S for a string
 */
public record TypedColumn(
        String name,
        long typeId,
        String type,
        int modifier,
        boolean array,
        boolean domain,
        String builtInName,
        char category) {
    /** Takes the relation's name or number. More conditions may follow. */
    public static final String QUERY = """
            WITH RECURSIVE typed (attrelid, attnum, attname, type, modifier, is_array, is_domain) AS (
                SELECT attrelid, attnum, attname, atttypid, atttypmod, false, false
                FROM pg_attribute WHERE attrelid = ?::regclass AND attnum > 0 AND NOT attisdropped
                UNION ALL
                SELECT attrelid, attnum, attname, CASE typtype WHEN 'd' THEN typbasetype ELSE typelem END,
                       CASE typtype WHEN 'd' THEN typtypmod ELSE modifier END,
                       is_array OR typtype <> 'd', is_domain OR typtype = 'd'
                FROM typed JOIN pg_type t ON t.oid = type
                WHERE typtype = 'd' OR (typinput = 'array_in'::regproc AND NOT is_array))
            SELECT attname, type, format_type(type, NULL), modifier, is_array, is_domain,
                   CASE WHEN typnamespace = 'pg_catalog'::regnamespace THEN typname ELSE '' END, typcategory
            FROM typed JOIN pg_type t ON t.oid = type
            WHERE typtype <> 'd' AND (typinput <> 'array_in'::regproc OR is_array)
            """;

    public static TypedColumn read(ResultSet row) throws SQLException {
        return new TypedColumn(
                row.getString(1),
                row.getLong(2),
                row.getString(3),
                row.getInt(4),
                row.getBoolean(5),
                row.getBoolean(6),
                row.getString(7),
                row.getString(8).charAt(0));
    }

    /**
     * A type that Flink lacks is read as PostgreSQL's text for it.
     *
     * @param numericsAsText for a job of 0.1.0, whose state holds domains and numbers of no fixed size as text
     */
    public DataType flinkType(boolean numericsAsText) {
        boolean wasText = domain || is("money") || is("oid") || (is("numeric") && !PgNumeric.hasFlinkSize(modifier));
        PgType read = numericsAsText && wasText
                ? PgTypes.TEXT
                : PgTypes.reading(builtInName).orElse(PgTypes.TEXT);
        DataType element = DataTypes.of(read.columnType(modifier));
        return array ? DataTypes.ARRAY(element) : element;
    }

    public boolean builtIn() {
        return !builtInName.isEmpty();
    }

    /** Whether the value, or each element, is of PostgreSQL's own type of this name. */
    public boolean is(String builtInType) {
        return builtIn() && type.equals(builtInType);
    }
}
