package dev.weir.engine.connector.postgres;

import dev.weir.engine.connector.postgres.StreamPosition.Pass;
import dev.weir.engine.error.ErrorCode;
import dev.weir.engine.error.WeirException;
import dev.weir.engine.postgres.Connections;
import dev.weir.engine.postgres.PostgresErrors;
import dev.weir.engine.postgres.Sql;
import dev.weir.engine.reader.FetchContext;
import dev.weir.engine.reader.Fetched;
import dev.weir.engine.reader.FlushRequest;
import dev.weir.engine.reader.PartitionQueue;
import dev.weir.engine.reader.ReadPosition;
import dev.weir.engine.reader.StateText;
import dev.weir.engine.reader.StreamRead;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Reads a stored stream in passes, each over the rows that were committed since the one before. */
final class StoredFetcher {
    private static final Logger LOG = LoggerFactory.getLogger(StoredFetcher.class);
    private static final long REST_MILLIS = 250;
    private static final String ROWS_GONE =
            "PostgreSQL no longer has transactions that the job has read, as after a failover to a standby that lagged.";

    /** How often a stream that nobody seems to write to is searched, if anything at all has been committed. */
    private static final long COLD_PASS_MILLIS = 1000;

    /** A longer pass gets a connection of its own, since it may have to wait for a sink that needs a pooled one. */
    private static final long MOST_POOLED_ROWS = 20_000;

    private static final long ROWS_BETWEEN_SUMMARIES = 3000;

    private static final String IN_DISK_ORDER = "SET LOCAL enable_bitmapscan = off; SET LOCAL enable_indexscan = off;"
            + "SET LOCAL synchronize_seqscans = off; SET LOCAL max_parallel_workers_per_gather = 0";
    private static final String BY_INDEX =
            "SET LOCAL enable_seqscan = off; SET LOCAL max_parallel_workers_per_gather = 0";

    /**
     * @param alreadyThere null for a query, which has no row among the readers
     * @param fromDump whether the position to go on from, or to stop at, is that of a job which was loaded from one
     */
    private record Facts(
            long relation,
            long file,
            long estimatedRows,
            long deletedThrough,
            @Nullable String alreadyThere,
            Snapshot now,
            boolean fromDump) {}

    private final FetchContext context;
    private final StreamRead read;
    private final PartitionQueue queue;
    private final ServerRun server = new ServerRun();

    /** Nothing that was committed by then is unread. */
    private @Nullable Snapshot searched;

    private StreamPosition position = StreamPosition.start(0);
    private long unsummarizedRows = ROWS_BETWEEN_SUMMARIES;

    StoredFetcher(FetchContext context) throws InterruptedException {
        this.context = context;
        read = context.read();
        queue = context.onlyQueue();
    }

    void run() throws InterruptedException {
        try {
            if (context.follows()) {
                follow(new TableScan(context, true));
            } else {
                readOnce(new TableScan(context, false));
            }
        } catch (SQLException e) {
            throw PostgresErrors.translate(e);
        }
    }

    private void readOnce(TableScan scan) throws SQLException, InterruptedException {
        Map<String, String> stopAt = context.stopAt();
        String stop = stopAt == null ? null : stopAt.get(FetchContext.ONLY_PARTITION);
        if (stopAt != null && stop == null) {
            return;
        }
        try (Connection connection = read.job().postgres().connect()) {
            String condition = "true";
            if (stop != null) {
                position = StateText.read(stop, StreamPosition.class);
                // Without its place, all that the stream has is the best that can be had.
                Facts facts = facts(connection);
                boolean lost = whyPlaceIsLost(facts) != null;
                condition = lost ? "true" : position.read();
                if (lost || hasLostLastPass(scan, connection, facts)) {
                    queue.put(new Fetched.Notice(ReadPosition.LOST));
                }
            }
            scan.begin(connection, IN_DISK_ORDER);
            scan.copy(connection, "WHERE " + condition, batch -> queue.put(new Fetched.Rows(batch)));
            connection.rollback();
            queue.put(new Fetched.Lost(facts(connection).deletedThrough()));
        }
    }

    private void follow(TableScan scan) throws SQLException, InterruptedException {
        Connections pool = Connections.of(context.worker(), read.job().postgres());
        start(scan, pool);
        try (CommitWatch commits = new CommitWatch(
                context.worker(), read.job().postgres(), position.relation(), context.buffer()::wakeFetcher)) {
            if (position.toward() != null) {
                readLongPass(position.inFirstPass() ? new TableScan(context, false) : scan);
            }
            keepUp(scan, pool, commits);
        }
    }

    private void start(TableScan scan, Connections pool) throws SQLException {
        try (Connection connection = pool.get()) {
            server.snapshot(connection);
            Facts facts = facts(connection);

            Snapshot backlog = facts.alreadyThere() == null ? facts.now() : Snapshot.parse(facts.alreadyThere());
            position = context.onlyPosition(StreamPosition.class)
                    .orElse(StreamPosition.start(facts.relation()).begin(backlog, facts.file()));
            String why = whyPlaceIsLost(facts);
            if (why != null || hasLostLastPass(scan, connection, facts)) {
                throw lostPlace(Objects.requireNonNullElse(why, ROWS_GONE));
            }
            queue.behindBy(position.inFirstPass() ? Math.max(1, facts.estimatedRows()) : 1);
        }
    }

    private void keepUp(TableScan scan, Connections pool, CommitWatch commits)
            throws SQLException, InterruptedException {
        FlushRequest served = FlushRequest.NONE;
        long passedAt = 0;
        while (true) {
            FlushRequest request = context.buffer().flushRequest();
            CommitWatch.Poll poll = commits.latest();
            long now = System.currentTimeMillis();
            boolean asked = !request.equals(served);
            boolean unchanged =
                    poll != null && (poll.time() < passedAt || poll.snapshot().equals(searched));
            boolean due = now >= passedAt + COLD_PASS_MILLIS || (poll != null && commits.isWarm());
            if (asked || passedAt == 0 || (!unchanged && due)) {
                queue.awaitRoom();
                passedAt = System.currentTimeMillis();
                commits.beginPass();
                commits.endPass(readPass(scan, pool));
                queue.caughtUp(passedAt);
                if (asked) {
                    served = request;
                    queue.add(new Fetched.Served(request));
                }
            } else if (poll != null && unchanged) {
                queue.caughtUp(Math.max(passedAt, poll.time()));
            }
            context.buffer().rest(REST_MILLIS);
        }
    }

    /** Tells how many rows it read. */
    private long readPass(TableScan scan, Connections pool) throws SQLException, InterruptedException {
        long count;
        try (Connection connection = pool.get()) {
            summarize(connection);
            searched = server.snapshot(connection);
            StreamPosition next = position.begin(searched, 0);
            scan.begin(connection, BY_INDEX);
            Pass pass = Pass.of(next.through(), scan.aggregate(connection, Pass.AGGREGATES, next.unread()));
            count = pass.rows();
            queue.behindBy(count);
            // An empty pass is not reported, or the commit of each report would call for the next.
            if (count > 0) {
                position = next.narrowedTo(pass);
            }
            if (count > 0 && count <= MOST_POOLED_ROWS) {
                copyPass(scan, connection);
            }
            connection.rollback();
        }
        if (count > MOST_POOLED_ROWS) {
            readLongPass(scan);
        }
        return count;
    }

    private void readLongPass(TableScan scan) throws SQLException, InterruptedException {
        try (Connection connection = read.job().postgres().connect()) {
            server.snapshot(connection);
            scan.begin(connection, position.inFirstPass() ? IN_DISK_ORDER : BY_INDEX);
            copyPass(scan, connection);
        }
    }

    private void copyPass(TableScan scan, Connection connection) throws SQLException, InterruptedException {
        boolean first = position.inFirstPass();
        long[] rows = {0};
        long committedBy = System.nanoTime();
        scan.copy(connection, "WHERE " + position.unread() + (first ? "" : " ORDER BY weir_row"), batch -> {
            int last = batch.size() - 1;
            position = position.at(first ? batch.place(last) : batch.number(last));
            rows[0] += batch.size();
            if (rows[0] > MOST_POOLED_ROWS) {
                queue.awaitRoom();
            }
            queue.add(new Fetched.Rows(batch, position::toJson, first, committedBy));
            queue.fetched(batch.size());
        });
        unsummarizedRows += rows[0];
        position = position.finish();
        queue.add(new Fetched.Moved(position::toJson));
    }

    /** Until its newest blocks are summarized, the index sends every search through all of them. */
    private void summarize(Connection connection) {
        if (unsummarizedRows < ROWS_BETWEEN_SUMMARIES) {
            return;
        }
        try {
            Sql.execute(
                    connection,
                    "SELECT set_config('lock_timeout', '5ms', true), set_config('synchronous_commit', 'off', true);"
                            + "SELECT brin_summarize_new_values(c.oid) FROM pg_index i JOIN pg_class c ON c.oid = i.indexrelid"
                            + " WHERE c.relname ~ '^weir_stream_[0-9]+_index$' AND i.indrelid = "
                            + position.relation());
            unsummarizedRows = 0;
        } catch (SQLException e) {
            LOG.debug(
                    "A vacuum or another reader is summarizing {}",
                    read.stream().name(),
                    e);
        }
    }

    private Facts facts(Connection connection) throws SQLException {
        return Sql.first(
                        connection,
                        """
                        SELECT s.relation::oid, pg_relation_filenode(s.relation), pg_stat_get_live_tuples(s.relation),
                               s.deleted_through, r.already_there::text, pg_current_snapshot()::text,
                               EXISTS (SELECT FROM weir.stream_readers d LEFT JOIN weir.job_partitions p USING (job_id, source)
                                       WHERE d.relation = s.relation AND d.loaded <> d.registered
                                         AND (d.job_id = r.job_id OR nullif(p.position, '')::jsonb ->> 'at' = ?::text))
                        FROM weir.stored_streams s
                        LEFT JOIN weir.stream_readers r ON r.relation = s.relation AND r.job_id = ?
                        WHERE s.relation = to_regclass(?)
                        """,
                        row -> new Facts(
                                row.getLong(1),
                                row.getLong(2),
                                row.getLong(3),
                                row.getLong(4),
                                row.getString(5),
                                Snapshot.parse(row.getString(6)),
                                row.getBoolean(7)),
                        context.stopAt() == null ? null : context.stopAt().get(FetchContext.ONLY_PARTITION),
                        read.job().jobId(),
                        read.stream().name().sql())
                .orElseThrow(() -> new WeirException(
                        ErrorCode.UNDEFINED_TABLE,
                        "The stream \"" + read.stream().name() + "\" no longer exists."));
    }

    private @Nullable String whyPlaceIsLost(Facts facts) {
        if (facts.fromDump() || facts.relation() != position.relation()) {
            return "It was created again, or restored from a dump.";
        }
        if (facts.now().xmax() < Snapshot.parse(position.through()).xmax()) {
            return ROWS_GONE;
        }
        return position.inFirstPass() && position.cursor() > 0 && facts.file() != position.file()
                ? "It was rewritten, as by VACUUM FULL, before the job had read the rows that it started with."
                : null;
    }

    /** Rows can be deleted only once the job has committed them, and a failover that spared the one spared both. */
    private boolean hasLostLastPass(TableScan scan, Connection connection, Facts facts) throws SQLException {
        Pass pass = position.lastPass();
        if (pass == null || facts.deletedThrough() >= pass.firstRow()) {
            return false;
        }
        scan.begin(connection, BY_INDEX);
        long rows = scan.aggregate(connection, List.of("count(*)"), position.rowsOf(pass))[0];
        connection.rollback();
        connection.setAutoCommit(true);
        return rows < pass.rows() && facts(connection).deletedThrough() < pass.firstRow();
    }

    private WeirException lostPlace(String why) {
        return new WeirException(
                        ErrorCode.DATA_LOST,
                        "The job has lost its place in the stream \""
                                + read.stream().name() + "\".")
                .withDetail(why)
                .withHint(ReadPosition.IF_LOST);
    }
}
