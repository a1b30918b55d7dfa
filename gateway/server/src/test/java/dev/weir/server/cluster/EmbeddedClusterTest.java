package dev.weir.server.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.flink.api.common.JobID;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.apache.flink.streaming.api.functions.sink.v2.DiscardingSink;
import org.apache.flink.streaming.api.graph.StreamGraph;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

@EnabledOnOs(OS.LINUX)
class EmbeddedClusterTest {
    private static final String LISTENING = "0A";

    @Test
    void runsALargeShuffledJobWithoutListeningOnAnyPort(@TempDir Path directory) throws Exception {
        Set<String> before = listeningSockets();
        try (ServerSocket control = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            assertThat(listeningSockets())
                    .as("with port %d open", control.getLocalPort())
                    .hasSize(before.size() + 1);
        }
        try (Cluster cluster = Cluster.start(null, new Configuration(), directory)) {
            StreamExecutionEnvironment flink = new StreamExecutionEnvironment().setParallelism(2);
            // Flink hands a task this large to its blob store.
            byte[] ballast = new byte[3 << 20];
            flink.fromSequence(1, 1000)
                    .rebalance()
                    .map(number -> number + ballast.length)
                    .sinkTo(new DiscardingSink<>());

            StreamGraph graph = flink.getStreamGraph();
            graph.setJobId(JobID.generate());
            assertThat(JobFailures.of(cluster.submit(graph, List.of()).end().get()))
                    .isEmpty();
            assertThat(listeningSockets()).isSubsetOf(before);
        }
    }

    private static Set<String> listeningSockets() throws IOException {
        Set<String> own = new HashSet<>();
        try (Stream<Path> descriptors = Files.list(Path.of("/proc/self/fd"))) {
            for (Path descriptor : descriptors.toList()) {
                try {
                    own.add(Files.readSymbolicLink(descriptor).toString());
                } catch (IOException closedMeanwhile) {
                    continue;
                }
            }
        }
        Set<String> listening = new HashSet<>();
        for (Path table : List.of(Path.of("/proc/self/net/tcp"), Path.of("/proc/self/net/tcp6"))) {
            if (Files.exists(table)) {
                Files.readAllLines(table).stream()
                        .map(line -> line.strip().split("\\s+"))
                        .filter(fields -> fields[3].equals(LISTENING))
                        .forEach(fields -> listening.add("socket:[" + fields[9] + "]"));
            }
        }
        listening.retainAll(own);
        return listening;
    }
}
