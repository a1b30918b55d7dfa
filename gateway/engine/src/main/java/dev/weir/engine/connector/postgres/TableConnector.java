package dev.weir.engine.connector.postgres;

import dev.weir.engine.JobContext;
import dev.weir.engine.postgres.PostgresErrors;
import dev.weir.engine.postgres.Sql;
import dev.weir.engine.postgres.TableName;
import dev.weir.engine.reader.Connector;
import dev.weir.engine.reader.FetchContext;
import dev.weir.engine.reader.Fetched;
import dev.weir.engine.reader.PartitionQueue;
import dev.weir.engine.reader.ReadMode;
import dev.weir.engine.reader.StreamDefinition;
import dev.weir.engine.reader.StreamProfile;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import org.apache.flink.table.functions.LookupFunction;

/** An ordinary table or view in Weir's database, which is read in one transaction or looked up by key. */
public record TableConnector() implements Connector, Connector.Lookups {
    @Override
    public StreamProfile profile(Map<String, String> options) {
        return new StreamProfile("table", ReadMode.SNAPSHOT);
    }

    @Override
    public void fetch(FetchContext context) throws InterruptedException {
        PartitionQueue queue = context.onlyQueue();

        TableScan scan = new TableScan(context, false);
        try (Connection connection = context.read().job().postgres().connect()) {
            scan.begin(connection, "");
            scan.copy(connection, "", batch -> queue.put(new Fetched.Rows(batch)));
        } catch (SQLException e) {
            throw PostgresErrors.translate(e);
        }
    }

    @Override
    public TableName nameOf(TableName declared, Map<String, String> options) {
        return new TableName(
                options.getOrDefault("schema-name", declared.schema()),
                options.getOrDefault("table-name", declared.name()));
    }

    /** Views and partitioned tables have no size of their own. */
    @Override
    public double sizeInBytes(StreamDefinition table, Connection weir) throws SQLException {
        return Sql.first(
                        weir,
                        "SELECT pg_table_size(oid) FROM pg_class WHERE oid = to_regclass(?) AND relkind = 'r' AND NOT relhassubclass",
                        row -> row.getDouble(1),
                        table.name().sql())
                .orElse(Double.POSITIVE_INFINITY);
    }

    @Override
    public LookupFunction lookup(JobContext job, StreamDefinition table, List<Integer> wanted, int[] keys) {
        return new TableLookup(job, table.name(), table.columns(wanted), keys);
    }
}
