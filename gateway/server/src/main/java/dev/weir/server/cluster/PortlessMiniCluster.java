package dev.weir.server.cluster;

import java.time.Duration;
import java.util.Collection;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.configuration.TaskManagerOptions;
import org.apache.flink.runtime.blob.BlobServer;
import org.apache.flink.runtime.clusterframework.types.ResourceID;
import org.apache.flink.runtime.dispatcher.DispatcherOperationCaches;
import org.apache.flink.runtime.dispatcher.HistoryServerArchivist;
import org.apache.flink.runtime.dispatcher.MemoryArchivedApplicationStore;
import org.apache.flink.runtime.dispatcher.PartialDispatcherServices;
import org.apache.flink.runtime.dispatcher.SessionDispatcherFactory;
import org.apache.flink.runtime.dispatcher.VoidHistoryServerArchivist;
import org.apache.flink.runtime.dispatcher.runner.DefaultDispatcherRunnerFactory;
import org.apache.flink.runtime.entrypoint.ClusterInformation;
import org.apache.flink.runtime.entrypoint.component.DispatcherResourceManagerComponent;
import org.apache.flink.runtime.heartbeat.HeartbeatServices;
import org.apache.flink.runtime.highavailability.HighAvailabilityServices;
import org.apache.flink.runtime.jobmanager.HaServicesPersistenceComponentFactory;
import org.apache.flink.runtime.leaderretrieval.LeaderRetrievalService;
import org.apache.flink.runtime.metrics.MetricRegistry;
import org.apache.flink.runtime.metrics.groups.JobManagerMetricGroup;
import org.apache.flink.runtime.minicluster.MiniCluster;
import org.apache.flink.runtime.minicluster.MiniClusterConfiguration;
import org.apache.flink.runtime.resourcemanager.ResourceManagerGateway;
import org.apache.flink.runtime.resourcemanager.ResourceManagerId;
import org.apache.flink.runtime.resourcemanager.ResourceManagerService;
import org.apache.flink.runtime.resourcemanager.ResourceManagerServiceImpl;
import org.apache.flink.runtime.resourcemanager.StandaloneResourceManagerFactory;
import org.apache.flink.runtime.rpc.FatalErrorHandler;
import org.apache.flink.runtime.rpc.RpcService;
import org.apache.flink.runtime.security.token.DelegationTokenManager;
import org.apache.flink.runtime.webmonitor.retriever.MetricQueryServiceRetriever;
import org.apache.flink.runtime.webmonitor.retriever.impl.RpcGatewayRetriever;
import org.apache.flink.util.AutoCloseableAsync;
import org.apache.flink.util.concurrent.ExponentialBackoffRetryStrategy;
import org.apache.flink.util.concurrent.FutureUtils;

/**
 * A MiniCluster that listens on no port, since a stock one runs any job that a local user sends to it.
 *
 * <p>With one task manager and a shared RPC service, calls and data already stay inside the process. The REST endpoint
 * is never started. The blob server's socket is closed: the task manager finds blobs in the folder that they share.
 */
final class PortlessMiniCluster extends MiniCluster {
    private static final String HOST = "localhost";
    private static final int REMEMBERED_JOBS = 100;

    private volatile List<AutoCloseableAsync> components = List.of();

    PortlessMiniCluster(Configuration configuration) {
        super(new MiniClusterConfiguration.Builder()
                .setConfiguration(configuration)
                .setNumTaskManagers(1)
                .setNumSlotsPerTaskManager(configuration.get(TaskManagerOptions.NUM_TASK_SLOTS))
                .build());
    }

    /** Returns none, since a stock component can't be made without a REST endpoint; {@link #closeAsync} ends these. */
    @Override
    protected Collection<? extends DispatcherResourceManagerComponent> createDispatcherResourceManagerComponents(
            Configuration configuration,
            RpcServiceFactory rpcServices,
            BlobServer blobs,
            HeartbeatServices heartbeats,
            DelegationTokenManager tokens,
            MetricRegistry metrics,
            MetricQueryServiceRetriever metricQueries,
            FatalErrorHandler onFatalError)
            throws Exception {
        blobs.close();
        RpcService rpc = rpcServices.createRpcService();
        HighAvailabilityServices leaders = getHaServices();
        ResourceManagerService resourceManager = ResourceManagerServiceImpl.create(
                StandaloneResourceManagerFactory.getInstance(),
                configuration,
                ResourceID.generate(),
                rpc,
                leaders,
                heartbeats,
                tokens,
                onFatalError,
                new ClusterInformation(HOST, blobs.getPort()),
                null,
                metrics,
                HOST,
                getIOExecutor());
        RpcGatewayRetriever<ResourceManagerId, ResourceManagerGateway> resourceManagerGateway =
                new RpcGatewayRetriever<>(
                        rpc,
                        ResourceManagerGateway.class,
                        ResourceManagerId::fromUuid,
                        new ExponentialBackoffRetryStrategy(12, Duration.ofMillis(10), Duration.ofMillis(50)));
        HistoryServerArchivist noArchive = VoidHistoryServerArchivist.INSTANCE;
        AutoCloseableAsync dispatcher = DefaultDispatcherRunnerFactory.createSessionRunner(
                        SessionDispatcherFactory.INSTANCE)
                .createDispatcherRunner(
                        leaders.getDispatcherLeaderElection(),
                        onFatalError,
                        new HaServicesPersistenceComponentFactory(leaders),
                        getIOExecutor(),
                        rpc,
                        new PartialDispatcherServices(
                                configuration,
                                leaders,
                                resourceManagerGateway,
                                blobs,
                                heartbeats,
                                () -> JobManagerMetricGroup.createJobManagerMetricGroup(metrics, HOST),
                                // A stock MiniCluster keeps every ended job for ever.
                                new MemoryArchivedApplicationStore(Duration.ZERO, REMEMBERED_JOBS, null, null),
                                onFatalError,
                                noArchive,
                                metrics.getMetricQueryServiceGatewayRpcAddress(),
                                getIOExecutor(),
                                new DispatcherOperationCaches(),
                                List.of()));
        resourceManager.start();
        LeaderRetrievalService retrieval = leaders.getResourceManagerLeaderRetriever();
        retrieval.start(resourceManagerGateway);
        components = List.of(dispatcher, resourceManager);
        return List.of();
    }

    @Override
    public CompletableFuture<Void> closeAsync() {
        if (!isRunning()) {
            return super.closeAsync();
        }
        return FutureUtils.composeAfterwards(
                FutureUtils.completeAll(
                        components.stream().map(AutoCloseableAsync::closeAsync).toList()),
                () -> CompletableFuture.supplyAsync(super::closeAsync).thenCompose(closing -> closing));
    }
}
