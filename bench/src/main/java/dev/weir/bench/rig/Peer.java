package dev.weir.bench.rig;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.ObjectOutputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalDouble;

/** {@link StockFlink} in a JVM of its own. */
public final class Peer implements AutoCloseable {
    private final Process process;
    private final ObjectOutputStream jobs;
    private final BufferedReader answers;

    public Peer(Path log) throws IOException {
        List<String> command = new ArrayList<>(List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                Rig.HEAP,
                "-XX:+UseParallelGC",
                "-Duser.timezone=UTC"));
        for (String opened : List.of("java.lang", "java.util", "java.time", "java.nio", "java.util.concurrent")) {
            command.add("--add-opens=java.base/" + opened + "=ALL-UNNAMED");
        }
        command.addAll(List.of("-cp", System.getProperty("java.class.path"), StockFlink.class.getName()));
        process = new ProcessBuilder(command).redirectError(log.toFile()).start();
        jobs = new ObjectOutputStream(process.getOutputStream());
        answers = process.inputReader(StandardCharsets.UTF_8);
    }

    /** The seconds from submitting the job to its end, or none if stock Flink can't run it. */
    public OptionalDouble run(StockFlink.Job job) throws IOException {
        jobs.writeObject(job);
        jobs.flush();
        String answer = answers.readLine();
        if (answer == null) {
            throw new IOException(
                    "Stock Flink ended with status " + process.onExit().join().exitValue());
        }
        if (answer.startsWith(StockFlink.FAILED)) {
            System.err.println("Stock Flink " + answer);
            return OptionalDouble.empty();
        }
        return OptionalDouble.of(Double.parseDouble(answer));
    }

    @Override
    public void close() throws InterruptedException {
        process.destroy();
        process.waitFor();
    }
}
