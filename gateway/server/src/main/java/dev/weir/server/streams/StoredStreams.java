package dev.weir.server.streams;

import dev.weir.engine.postgres.TableName;
import dev.weir.engine.source.StreamDefinition;
import java.sql.Connection;
import java.sql.SQLException;

/** Creates and keeps the tables behind stored streams. Each call works in the caller's transaction. */
public final class StoredStreams {
    private StoredStreams() {}

    public static void create(Connection connection, StreamDefinition stream, String owner) throws SQLException {
        throw new UnsupportedOperationException();
    }

    public static void drop(Connection connection, TableName name) throws SQLException {
        throw new UnsupportedOperationException();
    }

    /** Notes which rows a new job finds already there, and from now on keeps every row until it has read it. */
    public static void register(Connection connection, long jobId, TableName stream) throws SQLException {}

    /** Deletes the rows that have outlived their stream's retention. */
    public static void sweep(Connection connection) throws SQLException {}
}
