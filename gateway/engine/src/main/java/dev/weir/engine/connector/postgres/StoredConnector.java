package dev.weir.engine.connector.postgres;

import dev.weir.engine.error.ErrorCode;
import dev.weir.engine.error.WeirException;
import dev.weir.engine.pgtype.PgTypes;
import dev.weir.engine.reader.Connector;
import dev.weir.engine.reader.FetchContext;
import dev.weir.engine.reader.ReadMode;
import dev.weir.engine.reader.StreamDefinition;
import dev.weir.engine.reader.StreamOptions;
import dev.weir.engine.reader.StreamProfile;
import dev.weir.engine.reader.StreamProfile.Trait;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import org.apache.flink.configuration.ConfigOption;
import org.apache.flink.configuration.ConfigOptions;
import org.apache.flink.table.api.DataTypes;
import org.apache.flink.table.types.DataType;
import org.apache.flink.table.types.logical.RowType.RowField;

/** A stream that is stored in a table of Weir's database, which has three more columns than were declared. */
public record StoredConnector() implements Connector {
    /** The generated columns that follow the declared ones: the writing transaction, the row's number, and when. */
    public static final List<String> HIDDEN = List.of("weir_xid", "weir_row", "weir_time");

    static final Map<String, DataType> METADATA = Map.of(
            "timestamp", DataTypes.TIMESTAMP_LTZ(3).notNull(),
            "offset", DataTypes.BIGINT().notNull());

    private static final ConfigOption<Duration> RETENTION =
            ConfigOptions.key("retention").durationType().noDefaultValue();

    public static boolean reads(StreamDefinition stream) {
        return stream.connector() instanceof StoredConnector;
    }

    @Override
    public StreamProfile profile(Map<String, String> options) {
        return new StreamProfile("stored", ReadMode.LIVE, Trait.UNIQUE_POSITIONS);
    }

    @Override
    public void fetch(FetchContext context) throws Exception {
        new StoredFetcher(context).run();
    }

    @Override
    public Map<String, DataType> metadata(StreamDefinition stream) {
        return METADATA;
    }

    @Override
    public double sizeInBytes(StreamDefinition stream, Connection weir) throws SQLException {
        return new TableConnector().sizeInBytes(stream, weir);
    }

    @Override
    public void validate(StreamDefinition stream) {
        new StreamOptions(stream.options()).allowOnly(List.of(RETENTION.key()), List.of());
        retention(stream);
        if (stream.columns().getFieldCount() == 0) {
            throw new WeirException(ErrorCode.INVALID_DEFINITION, "A stored stream needs a column to store.");
        }
        for (RowField column : stream.columns().getFields()) {
            PgTypes.declaration(column.getType());
            if (HIDDEN.contains(column.getName().toLowerCase(Locale.ROOT))) {
                throw new WeirException(
                                ErrorCode.DUPLICATE_COLUMN,
                                "A stored stream has a column \"" + column.getName() + "\" of its own.")
                        .withHint("Choose another name.")
                        .near(column.getName());
            }
        }
    }

    /** In milliseconds. */
    public static Optional<Long> retention(StreamDefinition stream) {
        return new StreamOptions(stream.options()).millis(RETENTION);
    }
}
