package dev.weir.engine.connector.jdbc;

import dev.weir.engine.JobContext;
import dev.weir.engine.reader.Connector;
import dev.weir.engine.reader.FetchContext;
import dev.weir.engine.reader.ReadMode;
import dev.weir.engine.reader.StreamDefinition;
import dev.weir.engine.reader.StreamRead;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.flink.table.functions.LookupFunction;

/** An ordinary table in another PostgreSQL database. */
public record JdbcConnector() implements Connector, Connector.Lookups, Connector.FilterPushDown {
    @Override
    public ReadMode mode(Map<String, String> options) {
        return ReadMode.SNAPSHOT;
    }

    @Override
    public String describe(StreamDefinition stream) {
        return "jdbc";
    }

    @Override
    public void fetch(FetchContext context) throws InterruptedException {
        StreamRead read = context.read();
        new JdbcScan(read.stream(), read.columns().wanted(), read.job().zone()).readInto(context.onlyQueue());
    }

    @Override
    public boolean isValidatedByFlink() {
        return true;
    }

    @Override
    public LookupFunction lookup(JobContext job, StreamDefinition table, List<Integer> wanted, int[] keys) {
        return new JdbcLookup(new JdbcScan(table, wanted, job.zone()), keys);
    }

    @Override
    public StreamDefinition withLimit(StreamDefinition table, long rows) {
        return table.withOption(JdbcScan.LIMIT, Long.toString(rows));
    }

    @Override
    public Optional<StreamDefinition> withCondition(StreamDefinition table, String sql) {
        return "never".equalsIgnoreCase(table.options().get("filter.handling.policy"))
                ? Optional.empty()
                : Optional.of(table.withOption(
                        JdbcScan.WHERE, table.options().getOrDefault(JdbcScan.WHERE, "true") + " AND " + sql));
    }
}
