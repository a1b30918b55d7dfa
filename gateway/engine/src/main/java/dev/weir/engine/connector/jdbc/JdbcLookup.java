package dev.weir.engine.connector.jdbc;

import dev.weir.engine.Initializer;
import dev.weir.engine.error.ErrorCode;
import dev.weir.engine.error.WeirException;
import dev.weir.engine.format.Decoder;
import dev.weir.engine.pgtype.PgTypes;
import dev.weir.engine.postgres.Sql;
import dev.weir.engine.postgres.SqlText;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Types;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Objects;
import org.apache.flink.table.data.RowData;
import org.apache.flink.table.functions.FunctionContext;
import org.apache.flink.table.functions.LookupFunction;
import org.apache.flink.table.types.logical.LogicalType;
import org.apache.flink.table.types.logical.LogicalTypeFamily;
import org.jspecify.annotations.Nullable;

/** Finds the rows of a {@code jdbc} table by key. */
public final class JdbcLookup extends LookupFunction {
    private static final long serialVersionUID = 1L;

    private final JdbcScan scan;
    private final int[] keys;
    private transient @Nullable Connection connection;
    private transient String query;
    private transient Decoder format;

    /** @param keys the wanted columns that are looked up, by index */
    JdbcLookup(JdbcScan scan, int[] keys) {
        this.scan = scan;
        this.keys = keys.clone();
    }

    @Initializer
    @Override
    public void open(FunctionContext context) {
        format = scan.format();
        try {
            Connection opened = JdbcConnector.connect(scan.options());
            connection = opened;
            Sql.execute(opened, "SET TIME ZONE " + SqlText.timeZone(scan.zone()));
            query = scan.query(opened, keys);
        } catch (SQLException e) {
            throw scan.failure(e);
        }
    }

    @Override
    public Collection<RowData> lookup(RowData key) {
        List<byte[]> found = new ArrayList<>();
        try (PreparedStatement statement = Objects.requireNonNull(connection).prepareStatement(query)) {
            for (int i = 0; i < keys.length; i++) {
                if (key.isNullAt(i)) {
                    return List.of();
                }
                LogicalType type = scan.wanted().getTypeAt(keys[i]);
                // A whole number has a type, so that one which is too large for the column finds nothing.
                statement.setObject(
                        i + 1,
                        PgTypes.textOf(type, i).apply(key),
                        type.is(LogicalTypeFamily.INTEGER_NUMERIC) ? Types.BIGINT : Types.OTHER);
            }
            try (ResultSet rows = statement.executeQuery()) {
                while (rows.next()) {
                    found.add(rows.getBytes(1));
                }
            }
        } catch (SQLException e) {
            throw scan.failure(e);
        }
        return found.stream().map(this::decode).toList();
    }

    private RowData decode(byte[] json) {
        try {
            return format.decodeOne(json);
        } catch (WeirException e) {
            throw new WeirException(
                    ErrorCode.INVALID_VALUE,
                    "A row of the jdbc table " + scan.tableName() + " can't be read. " + e.getMessage());
        }
    }

    @Override
    public void close() throws SQLException {
        if (connection != null) {
            connection.close();
        }
    }
}
