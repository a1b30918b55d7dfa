package dev.weir.engine.connector.jdbc;

import dev.weir.engine.JobContext;
import dev.weir.engine.error.ErrorCode;
import dev.weir.engine.error.WeirException;
import dev.weir.engine.reader.Connector;
import dev.weir.engine.reader.FetchContext;
import dev.weir.engine.reader.ReadMode;
import dev.weir.engine.reader.StreamDefinition;
import dev.weir.engine.reader.StreamProfile;
import dev.weir.engine.reader.StreamProfile.Trait;
import dev.weir.engine.reader.StreamRead;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Properties;
import org.apache.flink.table.functions.LookupFunction;
import org.postgresql.Driver;

/** An ordinary table in another PostgreSQL database. */
public record JdbcConnector() implements Connector, Connector.Lookups, Connector.FilterPushDown {
    /** Bypasses {@code DriverManager}, which does not see a driver that was shipped with a job. */
    static Connection connect(Map<String, String> options) throws SQLException {
        Properties properties = new Properties();
        properties.setProperty("ApplicationName", "weir");
        properties.setProperty("tcpKeepAlive", "true");
        if (options.containsKey("username")) {
            properties.setProperty("user", options.get("username"));
            properties.setProperty("password", options.getOrDefault("password", ""));
        }
        Connection connection = new Driver().connect(options.getOrDefault("url", ""), properties);
        if (connection == null) {
            throw new WeirException(ErrorCode.INVALID_OPTION, "The 'url' of a jdbc table must be PostgreSQL's.")
                    .withHint("Write it as 'jdbc:postgresql://host:5432/database'.");
        }
        return connection;
    }

    @Override
    public StreamProfile profile(Map<String, String> options) {
        return new StreamProfile("jdbc", ReadMode.SNAPSHOT, Trait.VALIDATED_BY_FLINK);
    }

    @Override
    public void fetch(FetchContext context) throws InterruptedException {
        StreamRead read = context.read();
        new JdbcScan(read.stream(), read.columns().wanted(), read.job().zone()).readInto(context.onlyQueue());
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
