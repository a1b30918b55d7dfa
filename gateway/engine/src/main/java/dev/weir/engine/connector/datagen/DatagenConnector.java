package dev.weir.engine.connector.datagen;

import dev.weir.engine.reader.Connector;
import dev.weir.engine.reader.FetchContext;
import dev.weir.engine.reader.ReadMode;
import dev.weir.engine.reader.StreamDefinition;
import dev.weir.engine.reader.StreamProfile;
import dev.weir.engine.reader.StreamProfile.Trait;
import java.util.Map;

/** Flink's {@code datagen} tables: a fixed number of made-up rows, or rows that are made up as time passes. */
public record DatagenConnector() implements Connector, Connector.LimitPushDown {
    @Override
    public StreamProfile profile(Map<String, String> options) {
        return options.containsKey(DatagenFetcher.ROW_COUNT)
                ? new StreamProfile("generated", ReadMode.COMPLETE, Trait.VALIDATED_BY_FLINK, Trait.UNREPEATABLE)
                : new StreamProfile("generator", ReadMode.LIVE, Trait.VALIDATED_BY_FLINK, Trait.UNREPEATABLE);
    }

    @Override
    public void fetch(FetchContext context) throws Exception {
        new DatagenFetcher(context, context.read().stream()).run();
    }

    @Override
    public void validate(StreamDefinition stream) {
        DatagenFetcher.rowsPerSecond(stream);
    }

    @Override
    public boolean hasPresentEnd(StreamDefinition stream) {
        return !stream.isLive() || DatagenFetcher.rowCount(stream) < Long.MAX_VALUE;
    }

    @Override
    public StreamDefinition withLimit(StreamDefinition stream, long rows) {
        return stream.withOption(
                DatagenFetcher.ROW_COUNT, Long.toString(Math.min(rows, DatagenFetcher.rowCount(stream))));
    }
}
