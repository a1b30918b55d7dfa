package dev.weir.server.cluster;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.apache.flink.runtime.entrypoint.StandaloneSessionClusterEntrypoint;
import org.apache.flink.runtime.taskexecutor.TaskManagerRunner;
import org.awaitility.Awaitility;

/** A JobManager and TaskManagers as processes of their own, with only what a Flink distribution holds. */
final class StandaloneFlink implements AutoCloseable {
    private static final Pattern DISTRIBUTION =
            Pattern.compile("(?!flink-(connector-(kafka|jdbc)|sql-|table-planner|table-api-scala|test)|.*-tests\\.jar)"
                    + "(flink-|frocksdbjni|kryo|reflectasm|objenesis|minlog|janino|javassist|snappy|lz4|slf4j|icu4j|snakeyaml-engine"
                    + "|async-profiler|jsr305|commons-(compiler|cli|collections|math3|io|lang3|text|compress)).*");

    private final Path directory;
    private final List<Process> processes = new ArrayList<>();
    private final List<Process> taskManagers = new ArrayList<>();

    StandaloneFlink(Path directory) throws IOException {
        this.directory = directory;
        Files.writeString(directory.resolve("config.yaml"), """
                jobmanager.rpc.address: 127.0.0.1
                jobmanager.bind-host: 127.0.0.1
                jobmanager.rpc.port: 0
                rest.address: 127.0.0.1
                rest.bind-address: 127.0.0.1
                rest.bind-port: 0
                taskmanager.host: 127.0.0.1
                taskmanager.bind-host: 127.0.0.1
                taskmanager.numberOfTaskSlots: 4
                taskmanager.cpu.cores: 1
                taskmanager.memory.task.heap.size: 256m
                taskmanager.memory.task.off-heap.size: 0
                taskmanager.memory.framework.heap.size: 64m
                taskmanager.memory.framework.off-heap.size: 64m
                taskmanager.memory.network.min: 32m
                taskmanager.memory.network.max: 32m
                taskmanager.memory.managed.size: 128m
                taskmanager.memory.jvm-metaspace.size: 256m
                taskmanager.memory.jvm-overhead.min: 128m
                taskmanager.memory.jvm-overhead.max: 128m
                heartbeat.interval: 500ms
                io.tmp.dirs: %s
                """.formatted(directory));
        start(StandaloneSessionClusterEntrypoint.class, "jobmanager", List.of());
    }

    String restAddress() {
        return "127.0.0.1:" + awaitInLog("jobmanager", "Rest endpoint listening at \\S+:(\\d+)");
    }

    void addTaskManager() throws IOException {
        String port = awaitInLog("jobmanager", "Actor system started at \\S+flink@\\S+:(\\d+)");
        taskManagers.add(start(
                TaskManagerRunner.class,
                "taskmanager" + taskManagers.size(),
                List.of("-Djobmanager.rpc.port=" + port)));
    }

    /** Kills the one that runs the sink of the first job. */
    void killBusyTaskManager() throws IOException {
        for (int i = 0; i < taskManagers.size(); i++) {
            if (Files.readString(log("taskmanager" + i)).contains("Received task Commit")) {
                taskManagers.get(i).destroyForcibly().onExit().join();
                return;
            }
        }
        throw new IllegalStateException("No task manager runs a sink");
    }

    private Process start(Class<?> main, String name, List<String> arguments) throws IOException {
        String classPath = Arrays.stream(System.getProperty("java.class.path").split(File.pathSeparator))
                .filter(entry -> DISTRIBUTION.matcher(new File(entry).getName()).matches())
                .collect(Collectors.joining(File.pathSeparator));
        List<String> command = new ArrayList<>(List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-Xmx512m",
                "-XX:+UseSerialGC",
                "-XX:TieredStopAtLevel=1",
                "-cp",
                classPath,
                main.getName(),
                "--configDir",
                directory.toString()));
        command.addAll(arguments);
        Process process = new ProcessBuilder(command)
                .redirectErrorStream(true)
                .redirectOutput(log(name).toFile())
                .start();
        processes.add(process);
        return process;
    }

    private String awaitInLog(String name, String regex) {
        Matcher found = Awaitility.await(regex)
                .atMost(Duration.ofMinutes(3))
                .until(() -> Pattern.compile(regex).matcher(Files.readString(log(name))), Matcher::find);
        return found.group(1);
    }

    private Path log(String name) {
        return directory.resolve(name + ".log");
    }

    @Override
    public void close() {
        processes.forEach(process -> process.destroyForcibly().onExit().join());
    }
}
