package dev.weir.bench.rig;

import java.io.ObjectInputStream;
import java.io.Serializable;
import java.nio.file.Files;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.logging.Level;
import java.util.logging.Logger;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.io.FileUtils;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.core.execution.JobClient;
import org.apache.flink.core.execution.PipelineExecutor;
import org.apache.flink.core.execution.PipelineExecutorFactory;
import org.apache.flink.core.execution.PipelineExecutorServiceLoader;
import org.apache.flink.runtime.minicluster.MiniCluster;
import org.apache.flink.runtime.minicluster.MiniClusterConfiguration;
import org.apache.flink.runtime.minicluster.MiniClusterJobClient;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.apache.flink.streaming.api.graph.StreamGraph;
import org.apache.flink.table.api.EnvironmentSettings;
import org.apache.flink.table.api.TableEnvironment;
import org.apache.flink.table.api.bridge.java.StreamTableEnvironment;

/** The peer: stock Flink SQL with its JDBC sink, tuned, on a cluster that stays up. Takes jobs on standard input. */
public final class StockFlink implements PipelineExecutorServiceLoader, PipelineExecutorFactory {
    static final String FAILED = "failed: ";

    private static final Map<String, String> TUNING = Map.of(
            "table.exec.sink.upsert-materialize", "NONE",
            "pipeline.object-reuse", "true",
            "taskmanager.memory.managed.size", "512m",
            "execution.checkpointing.interval", "10s",
            "restart-strategy.type", "none",
            "parallelism.default", "1",
            "table.local-time-zone", "UTC",
            "execution.target", "standing",
            "rest.bind-address", "127.0.0.1",
            "rest.bind-port", "0");

    /**
     * @param key empty for a table that is only appended to
     * @param limitSeconds when the job is stopped, and its time counts as infinite
     */
    public record Job(
            Map<String, String> settings,
            List<String> declarations,
            String query,
            List<String> key,
            String url,
            String password,
            String table,
            double limitSeconds)
            implements Serializable {}

    private final MiniCluster cluster;

    private StockFlink(MiniCluster cluster) {
        this.cluster = cluster;
    }

    public static void main(String[] arguments) throws Exception {
        Logger.getLogger("").setLevel(Level.WARNING);
        var cluster = new MiniCluster(new MiniClusterConfiguration.Builder()
                .setConfiguration(Configuration.fromMap(TUNING))
                .setNumSlotsPerTaskManager(2)
                .build());
        cluster.start();
        var flink = new StockFlink(cluster);
        try (var jobs = new ObjectInputStream(System.in)) {
            while (true) {
                Job job = (Job) jobs.readObject();
                try {
                    System.out.println(flink.time(job));
                } catch (Exception e) {
                    System.out.println(FAILED
                            + ExceptionUtils.getRootCauseMessage(e)
                                    .lines()
                                    .findFirst()
                                    .orElse(""));
                }
            }
        } finally {
            cluster.close();
        }
    }

    private double time(Job job) throws Exception {
        Map<String, String> settings = new HashMap<>(TUNING);
        // The default keeps checkpoints in the JobManager's memory, and fails those above 5 MB.
        var checkpoints = Files.createTempDirectory("stock-checkpoints");
        settings.put("execution.checkpointing.dir", checkpoints.toUri().toString());
        settings.putAll(job.settings());
        var configuration = Configuration.fromMap(settings);
        TableEnvironment tables = StreamTableEnvironment.create(
                new StreamExecutionEnvironment(this, configuration, getClass().getClassLoader()),
                EnvironmentSettings.newInstance()
                        .withConfiguration(configuration)
                        .build());
        job.declarations().forEach(tables::executeSql);
        tables.executeSql(sink(tables, job));
        try {
            return Stopwatch.seconds(() -> await(
                    tables.executeSql("INSERT INTO sink " + job.query())
                            .getJobClient()
                            .orElseThrow(),
                    job.limitSeconds()));
        } catch (TimeoutException e) {
            return Double.POSITIVE_INFINITY;
        } finally {
            FileUtils.deleteQuietly(checkpoints.toFile());
        }
    }

    private static void await(JobClient job, double limitSeconds) throws Exception {
        CompletableFuture<?> end = job.getJobExecutionResult();
        try {
            end.get((long) (limitSeconds * 1000), TimeUnit.MILLISECONDS);
        } catch (TimeoutException e) {
            job.cancel();
            end.handle((result, cancelled) -> true).get();
            throw e;
        }
    }

    private static String sink(TableEnvironment tables, Job job) {
        String columns = tables.sqlQuery(job.query()).getResolvedSchema().getColumns().stream()
                .map(column -> "`" + column.getName() + "` "
                        + column.getDataType().getLogicalType().copy(true).asSerializableString())
                .collect(Collectors.joining(", "));
        String key = job.key().isEmpty() ? "" : ", PRIMARY KEY (`" + String.join("`, `", job.key()) + "`) NOT ENFORCED";
        return """
            CREATE TABLE sink (%s%s) WITH ('connector' = 'jdbc', 'url' = '%s?reWriteBatchedInserts=true',
              'table-name' = '%s', 'username' = '%s', 'password' = '%s', 'sink.buffer-flush.max-rows' = '5000')
            """.formatted(columns, key, job.url(), job.table(), WeirServer.USER, job.password());
    }

    @Override
    public PipelineExecutor getExecutor(Configuration configuration) {
        return (pipeline, settings, loader) -> submit((StreamGraph) pipeline, loader);
    }

    private CompletableFuture<JobClient> submit(StreamGraph graph, ClassLoader loader) {
        return cluster.submitJob(graph.getJobGraph())
                .thenApply(submitted -> new MiniClusterJobClient(
                        submitted.getJobID(), cluster, loader, MiniClusterJobClient.JobFinalizationBehavior.NOTHING));
    }

    @Override
    public PipelineExecutorFactory getExecutorFactory(Configuration configuration) {
        return this;
    }

    @Override
    public Stream<String> getExecutorNames() {
        return Stream.of(getName());
    }

    @Override
    public String getName() {
        return "standing";
    }

    @Override
    public boolean isCompatibleWith(Configuration configuration) {
        return true;
    }
}
