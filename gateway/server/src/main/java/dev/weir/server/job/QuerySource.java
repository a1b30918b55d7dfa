package dev.weir.server.job;

import dev.weir.engine.postgres.TableName;
import dev.weir.planner.JobRequest;
import dev.weir.planner.PlannedJob;
import dev.weir.server.access.NeededGrants;
import dev.weir.server.access.Secrets;
import java.net.URL;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Plans SQL against the catalog, for jobs that outlive the session that made them. */
public interface QuerySource {
    /**
     * A query or an {@code INSERT}, with all that is needed to plan it again later.
     *
     * @param sql with names expanded, so that it does not depend on a current schema
     * @param settings the session's Flink settings, the time zone among them
     */
    record StoredQuery(String sql, String owner, Map<String, String> settings) {}

    /** A plan, with the jars of its functions. Closing it frees its class loader, once the job has been submitted. */
    interface Prepared extends AutoCloseable {
        PlannedJob job();

        List<URL> jars();

        /** What its connectors' errors must not reveal. */
        Secrets secrets();

        NeededGrants grants();

        /** The column for which one of its inputs declares a watermark. */
        Optional<String> timeColumn(TableName input);

        @Override
        void close();
    }

    /** Plans with the owner's privileges, on top of {@code jobSettings} such as the checkpoint interval. */
    Prepared plan(StoredQuery query, JobRequest request, Map<String, String> jobSettings);
}
