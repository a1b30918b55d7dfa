package dev.weir.engine.connector;

import dev.weir.engine.connector.datagen.DatagenConnector;
import dev.weir.engine.connector.file.FileConnector;
import dev.weir.engine.connector.jdbc.JdbcConnector;
import dev.weir.engine.connector.kafka.KafkaConnector;
import dev.weir.engine.connector.postgres.StoredConnector;
import dev.weir.engine.connector.postgres.TableConnector;
import dev.weir.engine.format.builtin.Formats;
import dev.weir.engine.reader.Connector;
import dev.weir.engine.reader.StreamProfile;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Every connector that a job may read. */
public final class Connectors {
    private static final Map<String, Connector> BY_NAME = Map.of(
            "datagen", new DatagenConnector(),
            "filesystem", new FileConnector(),
            "jdbc", new JdbcConnector(),
            "kafka", new KafkaConnector(),
            "upsert-kafka", new KafkaConnector());

    public static final List<String> NAMES = BY_NAME.keySet().stream().sorted().toList();

    private Connectors() {}

    public static Optional<Connector> named(String name) {
        return Optional.ofNullable(BY_NAME.get(name));
    }

    /** Empty for a table that can't be read, since its connector or its format is not on the list. */
    public static Optional<Connector> of(Map<String, String> options, boolean hasWatermark) {
        String name = options.get("connector");
        if (name == null) {
            return Optional.of(hasWatermark ? new StoredConnector() : new TableConnector());
        }
        return named(name)
                .filter(connector -> !connector.profile(options).traits().contains(StreamProfile.Trait.HAS_FORMAT)
                        || Formats.in(options).isPresent());
    }
}
