package dev.weir.engine.source;

import dev.weir.engine.JobContext;
import dev.weir.engine.connector.kafka.KafkaFeed;
import dev.weir.engine.connector.kafka.KafkaMetadata;
import dev.weir.engine.connector.kafka.KafkaOptions;
import dev.weir.engine.connector.postgres.StoredFeed;
import dev.weir.engine.connector.postgres.StoredTable;
import dev.weir.engine.connector.postgres.TableFeed;
import dev.weir.engine.connector.postgres.TableLookup;
import dev.weir.engine.format.builtin.Formats;
import dev.weir.engine.postgres.TableName;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.flink.api.common.eventtime.WatermarkStrategy;
import org.apache.flink.api.common.typeinfo.Types;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.apache.flink.table.data.RowData;
import org.apache.flink.table.functions.LookupFunction;
import org.apache.flink.table.runtime.typeutils.InternalTypeInfo;
import org.apache.flink.table.types.DataType;
import org.apache.flink.table.types.logical.RowType;

/** The way in to Weir's own readers. */
public final class StreamSources {
    /** Every connector that a job may read. */
    public static final List<String> CONNECTORS =
            List.of("datagen", "filesystem", "jdbc", "kafka", KafkaOptions.UPSERT);

    private StreamSources() {}

    /** Empty for a table that can't be read, since its connector or its format is not on the list. */
    public static Optional<StreamKind> kindOf(Map<String, String> options, boolean hasWatermark) {
        String connector = options.get("connector");
        if (connector == null) {
            return Optional.of(hasWatermark ? StreamKind.STORED : StreamKind.TABLE);
        }
        boolean knownFormat = Formats.NAMES.contains(Formats.nameIn(options));
        return Optional.ofNullable(
                switch (connector) {
                    case "filesystem" -> knownFormat ? FileOptions.kindOf(options) : null;
                    case "kafka", KafkaOptions.UPSERT -> knownFormat ? StreamKind.KAFKA : null;
                    case "jdbc" -> StreamKind.JDBC;
                    case "datagen" -> DatagenFeed.kindOf(options);
                    default -> null;
                });
    }

    /** Whether the stream's rows can be updated and deleted. */
    public static boolean holdsChanges(StreamDefinition stream) {
        return Formats.holdsChanges(stream.options()) || KafkaOptions.isUpsert(stream.options());
    }

    /** Whether a query can answer over the rows that the stream has now. */
    public static boolean hasPresentEnd(StreamDefinition stream) {
        return stream.kind() != StreamKind.GENERATOR || DatagenFeed.rowCount(stream) < Long.MAX_VALUE;
    }

    /** A stream of files, with only those in the folders of these partitions. */
    public static StreamDefinition inPartitions(StreamDefinition stream, List<Map<String, String>> partitions) {
        return FileOptions.inPartitions(stream, partitions);
    }

    /** Checks the options, without touching the source. */
    public static void validate(StreamDefinition stream) {
        TimeRules.of(stream.options(), StreamRead.TimeKind.INSTANT, ZoneOffset.UTC);
        switch (stream.kind()) {
            case FILES, REPLAYED_FILES, FOLLOWED_FOLDER -> FileOptions.validate(stream);
            case KAFKA -> KafkaOptions.validate(stream);
            case STORED -> StoredTable.validate(stream);
            case TABLE, JDBC, GENERATED, GENERATOR -> {}
        }
    }

    public static boolean ignoresParseErrors(StreamDefinition stream) {
        return Formats.optionsIn(stream.options()).ignoresParseErrors();
    }

    /** The metadata columns that the stream offers, by key. */
    public static Map<String, DataType> metadata(StreamDefinition stream) {
        return switch (stream.kind()) {
            case FILES, REPLAYED_FILES, FOLLOWED_FOLDER -> FileDelivery.METADATA;
            case KAFKA -> KafkaMetadata.types(stream.options());
            case STORED -> StoredTable.METADATA;
            case TABLE, JDBC, GENERATED, GENERATOR -> Map.of();
        };
    }

    /** One task reads all of a stream's partitions. The job must have chaining and object reuse on. */
    public static DataStream<RowData> read(StreamExecutionEnvironment environment, StreamRead read) {
        String name = read.stream().name().toString();
        DataStream<Pulse> pulses = environment
                .fromSource(new PulseSource(read), WatermarkStrategy.noWatermarks(), name, Types.GENERIC(Pulse.class))
                .setParallelism(1);
        if (travelsInConvoy(read)) {
            pulses.getTransformation().setCoLocationGroupKey("weir-streams");
        }
        return pulses.transform("Read " + name, InternalTypeInfo.of(read.output()), new ReadingOperator(read))
                .setParallelism(1);
    }

    /** Finds the rows of an ordinary table whose {@code keys}, which index {@code wanted}, have given values. */
    public static LookupFunction lookup(JobContext job, TableName table, RowType wanted, int[] keys) {
        return new TableLookup(job, table, wanted, keys);
    }

    static boolean travelsInConvoy(StreamRead read) {
        return read.liveJob() && !read.alone() && read.time() != StreamRead.TimeKind.NONE;
    }

    static Feed feed(FeedContext context) {
        return switch (context.read().stream().kind()) {
            case FILES, REPLAYED_FILES -> new FileFeed(context);
            case FOLLOWED_FOLDER -> new FolderFeed(context);
            case KAFKA -> new KafkaFeed(context);
            case STORED -> new StoredFeed(context);
            case TABLE -> new TableFeed(context);
            case JDBC -> new JdbcFeed(context);
            case GENERATED, GENERATOR -> new DatagenFeed(context);
        };
    }
}
