package dev.weir.server.planning;

import dev.weir.engine.postgres.TableName;
import dev.weir.planner.PlannedJob;
import dev.weir.server.access.NeededGrants;
import dev.weir.server.access.Secrets;
import dev.weir.server.catalog.Names;
import java.net.URL;
import java.util.List;
import java.util.Optional;
import org.apache.flink.table.catalog.CatalogManager;
import org.apache.flink.table.catalog.WatermarkSpec;

/**
 * A plan, with what it takes to run it. Closing it frees its class loader, once the job has been submitted.
 *
 * @param jars those of its functions
 * @param secrets what its connectors' errors must not reveal
 */
public record PreparedJob(
        PlannedJob job, List<URL> jars, Secrets secrets, NeededGrants grants, CatalogManager catalogs, Runnable release)
        implements AutoCloseable {
    /** The column for which one of its inputs declares a watermark. */
    public Optional<String> timeColumn(TableName input) {
        return catalogs.getTable(Names.inFlink(input))
                .flatMap(table ->
                        table.getResolvedSchema().getWatermarkSpecs().stream().findFirst())
                .map(WatermarkSpec::getRowtimeAttribute);
    }

    public String explain() {
        return secrets.hide(job.explain());
    }

    @Override
    public void close() {
        release.run();
    }
}
