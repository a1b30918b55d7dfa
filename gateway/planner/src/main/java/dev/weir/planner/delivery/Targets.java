package dev.weir.planner.delivery;

import dev.weir.engine.connector.jdbc.JdbcTarget;
import dev.weir.engine.delivery.Blackhole;
import dev.weir.engine.delivery.Guarantee;
import dev.weir.engine.error.ErrorCode;
import dev.weir.engine.error.WeirException;
import dev.weir.engine.pgtype.PgTypes;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import org.apache.flink.table.api.DataTypes;
import org.apache.flink.table.catalog.Column;
import org.apache.flink.table.factories.FactoryUtil;
import org.apache.flink.table.types.logical.RowType;
import org.postgresql.Driver;

/** The list of connectors that {@code INSERT INTO} can write. Whatever is not here is refused. */
public final class Targets {
    private static final Map<String, Function<TargetTable, Destination>> CONNECTORS = Map.of(
            "jdbc", Targets::jdbc,
            "kafka", KafkaTargets::of,
            "upsert-kafka", KafkaTargets::of,
            "filesystem", FileTargets::of,
            "blackhole", Targets::blackhole);

    private Targets() {}

    /** Checks the declaration, and connects to nothing. */
    public static Destination of(TargetTable table) {
        String connector = table.options().getOrDefault(FactoryUtil.CONNECTOR.key(), "");
        Function<TargetTable, Destination> maker = CONNECTORS.get(connector);
        if (maker == null) {
            throw table.refusal(
                    "INSERT INTO can't write to the connector '" + connector + "'.",
                    "Write to 'jdbc', 'kafka', 'upsert-kafka', 'filesystem' or 'blackhole'."
                            + " To look at the rows, use SELECT or CREATE MATERIALIZED TABLE.");
        }
        Guarantee.isExactlyOnce(table.options());
        return maker.apply(table);
    }

    private static Destination jdbc(TargetTable table) {
        String url = table.options().get("url");
        if (url != null && !url.startsWith("jdbc:postgresql:")) {
            throw table.refusal(
                    "INSERT INTO a jdbc table writes to PostgreSQL only.",
                    "Give a 'url' that starts with jdbc:postgresql:, or write to a Kafka topic and load that.");
        }
        // Flink's dialect knows fewer types than Weir writes, so it is shown none of them.
        table.stockSink(List.of(Column.physical("any", DataTypes.INT())), false);
        if (Driver.parseURL(Objects.requireNonNull(url), null) == null) {
            throw new WeirException(
                            ErrorCode.INVALID_OPTION, "The 'url' of \"" + table.name() + "\" is not a valid JDBC URL.")
                    .withHint("Write it as jdbc:postgresql://host:port/database.")
                    .near(table.name());
        }
        table.refuseMetadata();
        RowType columns = TargetTable.rowOf(table.physicalColumns());
        columns.getChildren().forEach(PgTypes::declaration);
        return new Destination(
                new JdbcTarget(table.name(), Map.copyOf(table.options()), columns, table.key()),
                table.key().isEmpty() ? Destination.Takes.FINAL_ROWS : Destination.Takes.UPSERTS,
                table.places(columns.getFieldNames()));
    }

    private static Destination blackhole(TargetTable table) {
        table.stockSink(table.physicalColumns(), false);
        table.refuseMetadata();
        RowType columns = TargetTable.rowOf(table.physicalColumns());
        return new Destination(
                new Blackhole(columns),
                table.key().isEmpty() ? Destination.Takes.CHANGELOG : Destination.Takes.UPSERTS,
                table.places(columns.getFieldNames()));
    }
}
