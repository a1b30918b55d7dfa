package dev.weir.engine.reader;

import dev.weir.engine.JobContext;
import dev.weir.engine.format.builtin.Formats;
import dev.weir.engine.postgres.TableName;
import java.io.Serializable;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.flink.table.functions.LookupFunction;
import org.apache.flink.table.types.DataType;

/**
 * One kind of place that rows come from. It has no state of its own: each method is told which stream is meant. Only
 * {@link #fetch} and {@link #sizeInBytes} touch the place itself.
 */
public interface Connector extends Serializable {
    /** A connector whose rows can be found by key, as they must if it is read in {@link ReadMode#SNAPSHOT}. */
    interface Lookups {
        /**
         * @param wanted the columns to give, by index
         * @param keys those to match, by their index in {@code wanted}
         */
        LookupFunction lookup(JobContext job, StreamDefinition table, List<Integer> wanted, int[] keys);
    }

    /** A connector that can stop after so many rows. */
    interface LimitPushDown {
        StreamDefinition withLimit(StreamDefinition stream, long rows);
    }

    /** A connector that can leave conditions in PostgreSQL's SQL to another server, and limits too. */
    interface FilterPushDown extends LimitPushDown {
        /** Empty if the stream's options forbid it. */
        Optional<StreamDefinition> withCondition(StreamDefinition stream, String sql);
    }

    StreamProfile profile(Map<String, String> options);

    /**
     * Fetches and decodes a stream's rows, and puts them in the context's buffer. It has a thread of its own, and returns
     * at the end of the input. It is stopped by interruption, and frees what it holds either way.
     */
    void fetch(FetchContext context) throws Exception;

    /** The options as the catalog is to keep them. */
    default Map<String, String> normalize(Map<String, String> options) {
        return options;
    }

    /** The name under which a table that was declared so is read and reported. */
    default TableName nameOf(TableName declared, Map<String, String> options) {
        return declared;
    }

    /** Checks the options and the columns when the stream is declared. */
    default void validate(StreamDefinition stream) {}

    /** The metadata columns that the stream offers, by key. */
    default Map<String, DataType> metadata(StreamDefinition stream) {
        return Map.of();
    }

    /** Whether the stream's rows can be updated and deleted. */
    default boolean holdsChanges(StreamDefinition stream) {
        return Formats.holdsChanges(stream.options());
    }

    /** Whether a query can answer over the rows that the stream has now. */
    default boolean hasPresentEnd(StreamDefinition stream) {
        return true;
    }

    /**
     * About how much there is to read; infinite if that is unknown.
     *
     * @param weir a connection to Weir's own database
     */
    default double sizeInBytes(StreamDefinition stream, Connection weir) throws SQLException {
        return Double.POSITIVE_INFINITY;
    }
}
