package dev.weir.server.job.storage;

import com.fasterxml.jackson.databind.ObjectMapper;
import dev.weir.engine.error.ErrorCode;
import dev.weir.engine.error.WeirException;
import dev.weir.engine.postgres.Sql;
import dev.weir.engine.postgres.SqlText;
import dev.weir.engine.postgres.TableName;
import dev.weir.engine.reader.StreamDefinition;
import dev.weir.engine.reader.StreamRead.TimeKind;
import dev.weir.engine.sink.TableLayout;
import dev.weir.planner.PlannedJob;
import dev.weir.planner.ResultShape;
import dev.weir.server.planning.StoredQuery;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import org.apache.commons.io.function.Uncheck;
import org.apache.flink.api.common.JobID;
import org.apache.flink.table.types.logical.RowType;
import org.apache.flink.table.types.logical.utils.LogicalTypeParser;
import org.jspecify.annotations.Nullable;

/** Reads and changes {@code weir.jobs}. */
public final class JobRows {
    private static final String SELECT = """
            SELECT id, schema_name, table_name, sql, pg_get_userbyid(owner) AS owner, freshness_ms, kind, columns, state,
              live, time_kind, settings, options
            FROM weir.jobs WHERE\s""";
    private static final ObjectMapper JSON = new ObjectMapper();
    private static final String NAMED = "published AND kind <> 'query'";

    /** @param orphan the Flink job of the run before, which a remote cluster may still be running */
    public record Run(long number, JobID flinkJob, @Nullable JobID orphan) {}

    /** A job that should be running but is not, or that is not published. */
    public record Mismatch(long id, TableName name, boolean published) {}

    private JobRows() {}

    public static long nextId(Connection connection) throws SQLException {
        return Sql.number(connection, "SELECT nextval('weir.jobs_id_seq')");
    }

    public static void insert(
            Connection transaction,
            long id,
            JobKind kind,
            JobDefinition job,
            PlannedJob plan,
            @Nullable TableName result)
            throws SQLException {
        Sql.update(
                transaction,
                """
                INSERT INTO weir.jobs (id, kind, schema_name, table_name, result, owner, sql, settings, options, freshness_ms,
                  columns, live, time_kind, stored_plan, lateness_ms, waiting_for)
                VALUES (?, ?, ?, ?, ?::regclass, ?::regrole, ?, ?::jsonb, ?::jsonb, ?, ?, ?, ?,
                  ?, ?, 'The job is starting.')""",
                id,
                kind.stored,
                job.name().schema(),
                job.name().name(),
                result == null ? null : result.sql(),
                SqlText.identifier(job.query().owner()),
                job.query().sql(),
                JSON.valueToTree(job.query().settings()).toString(),
                JSON.valueToTree(job.options()).toString(),
                job.freshness().toMillis(),
                kind == JobKind.TABLE ? plan.shape().columns().asSerializableString() : "ROW<>",
                plan.isLive(),
                plan.timeKind().name(),
                plan.storedPlan(),
                plan.firing().lateness());
        if (kind == JobKind.TABLE) {
            describeResult(transaction, id, plan.shape());
        }
        recordInputs(transaction, id, plan);
        if (plan.isLive()) {
            Sql.update(transaction, "INSERT INTO weir.job_signals (job_id) VALUES (?)", id);
        }
    }

    /** Done at each start of a live job too, since 0.1.0 left out the sources that Flink's own connectors read. */
    public static void recordInputs(Connection transaction, long id, PlannedJob plan) throws SQLException {
        for (StreamDefinition input : plan.inputs()) {
            Sql.update(
                    transaction,
                    "INSERT INTO weir.job_inputs VALUES (?, ?, to_regclass(?)) ON CONFLICT DO NOTHING",
                    id,
                    input.name().toString(),
                    input.name().sql());
        }
    }

    private static void describeResult(Connection transaction, long id, ResultShape shape) throws SQLException {
        TableLayout layout = Layouts.ofTable(shape);
        if (layout.index() != null) {
            Sql.update(
                    transaction,
                    "UPDATE weir.jobs SET key_columns = ? WHERE id = ?",
                    layout.keyColumns().toArray(String[]::new),
                    id);
        }
        ResultShape.Windows windows = shape.windows();
        if (windows != null) {
            Sql.update(
                    transaction,
                    "UPDATE weir.jobs SET window_start_column = ?, window_end_column = ?, window_size_ms = ?, sessions = ?, window_shape = ? WHERE id = ?",
                    windows.startColumn() < 0 ? null : layout.columns().get(windows.startColumn()),
                    windows.endColumn() < 0 ? null : layout.columns().get(windows.endColumn()),
                    windows.size(),
                    windows.sessions(),
                    windows.shape().spacing(),
                    id);
        }
    }

    public static Optional<String> storedPlan(Connection connection, long id) throws SQLException {
        return Sql.text(connection, "SELECT stored_plan FROM weir.jobs WHERE id = ? AND stored_plan IS NOT NULL", id);
    }

    public static List<JobInfo> list(Connection connection) throws SQLException {
        return Sql.list(connection, SELECT + NAMED + " ORDER BY name", JobRows::read);
    }

    public static Optional<JobInfo> find(Connection connection, TableName name) throws SQLException {
        return Sql.first(
                connection,
                SELECT + NAMED + " AND schema_name = ? AND table_name = ?",
                JobRows::read,
                name.schema(),
                name.name());
    }

    public static Optional<JobInfo> find(Connection connection, long id) throws SQLException {
        return Sql.first(connection, SELECT + "id = ?", JobRows::read, id);
    }

    public static List<Mismatch> mismatches(Connection connection, List<Long> running) throws SQLException {
        return Sql.list(
                connection,
                "SELECT id, schema_name, table_name, published FROM weir.jobs"
                        + " WHERE kind <> 'query' AND (NOT published OR live AND state = 'running' AND id <> ALL (?))",
                row -> new Mismatch(
                        row.getLong(1), new TableName(row.getString(2), row.getString(3)), row.getBoolean(4)),
                (Object) running.toArray(Long[]::new));
    }

    /** Fences off every earlier run. The caller must end the orphan, and then {@link #recordFlinkJob record} its own. */
    public static Run beginRun(Connection transaction, long id) throws SQLException {
        return Sql.first(
                        transaction,
                        "UPDATE weir.jobs SET run = run + 1 WHERE id = ? RETURNING run, flink_job",
                        row -> new Run(
                                row.getLong(1),
                                new JobID(),
                                row.getString(2) == null ? null : JobID.fromHexString(row.getString(2))),
                        id)
                .orElseThrow(() -> new SQLException("the job was dropped", "55000"));
    }

    public static void recordFlinkJob(Connection transaction, long id, JobID flinkJob) throws SQLException {
        Sql.update(transaction, "UPDATE weir.jobs SET flink_job = ? WHERE id = ?", flinkJob.toHexString(), id);
    }

    /** Also fences off the present run. */
    public static void setState(
            Connection transaction, long id, String state, @Nullable String waitingFor, @Nullable String error)
            throws SQLException {
        Sql.update(
                transaction,
                "UPDATE weir.jobs SET state = ?, waiting_for = ?, error = ?, run = run + 1 WHERE id = ?",
                state,
                waitingFor,
                error,
                id);
    }

    public static void changeSettings(Connection transaction, long id, Map<String, String> settings)
            throws SQLException {
        Sql.update(
                transaction,
                "UPDATE weir.jobs SET settings = settings || ?::jsonb WHERE id = ?",
                JSON.valueToTree(settings).toString(),
                id);
    }

    /** The fault of a job whose own copy of a PostgreSQL view is out of date, if it is. */
    public static Optional<WeirException> replacedView(Connection connection, long id) throws SQLException {
        return Sql.first(
                connection,
                "SELECT name FROM weir.replaced_view(?) name WHERE name IS NOT NULL",
                row -> new WeirException(
                                ErrorCode.WRONG_STATE,
                                "The view \"" + row.getString(1) + "\" has been replaced since the job was made.")
                        .withHint(
                                "Rebuild the job with ALTER MATERIALIZED TABLE … AS or a new INSERT, or restore the view and RESUME."),
                id);
    }

    /** Waits for a commit in progress, and keeps the next one out until the transaction ends. */
    public static void lock(Connection transaction, long id) throws SQLException {
        Sql.call(transaction, "SELECT id FROM weir.jobs WHERE id = ? FOR UPDATE", id);
    }

    public static void publish(Connection transaction, long id) throws SQLException {
        Sql.update(
                transaction,
                "UPDATE weir.jobs SET published = true, state = CASE WHEN live THEN state ELSE 'finished' END WHERE id = ?",
                id);
    }

    /** Takes it out of {@code weir.status}. Its late and rejected rows stay for as long as a query's do. */
    public static void retire(Connection transaction, long id) throws SQLException {
        Sql.update(transaction, "UPDATE weir.jobs SET kind = 'query', created_at = now() WHERE id = ?", id);
    }

    /** Hides it and fences it off. {@code JobCleaner} does the rest, after a crash too. */
    public static void unpublish(Connection transaction, long id) throws SQLException {
        Sql.update(transaction, "UPDATE weir.jobs SET published = false, run = run + 1 WHERE id = ?", id);
    }

    private static JobInfo read(ResultSet row) throws SQLException {
        JobDefinition definition = new JobDefinition(
                new TableName(row.getString("schema_name"), row.getString("table_name")),
                new StoredQuery(row.getString("sql"), row.getString("owner"), readMap(row, "settings")),
                readMap(row, "options"),
                Duration.ofMillis(row.getLong("freshness_ms")));
        return new JobInfo(
                row.getLong("id"),
                definition,
                row.getString("kind").equals(JobKind.TABLE.stored),
                (RowType) LogicalTypeParser.parse(row.getString("columns"), JobRows.class.getClassLoader()),
                row.getString("state"),
                row.getBoolean("live"),
                TimeKind.valueOf(row.getString("time_kind")));
    }

    private static Map<String, String> readMap(ResultSet row, String column) throws SQLException {
        String json = row.getString(column);
        return Uncheck.get(() -> JSON.readerFor(TreeMap.class).readValue(json));
    }
}
