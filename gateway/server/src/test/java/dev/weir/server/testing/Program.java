package dev.weir.server.testing;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;

/** A child process whose output is collected. */
public final class Program {
    private static final int TIMEOUT_MINUTES = 5;

    public record Result(int status, String out, String err) {}

    private final Process process;
    private final CompletableFuture<String> out;
    private final CompletableFuture<String> err;

    private Program(Process process) {
        this.process = process;
        out = drain(process.getInputStream());
        err = drain(process.getErrorStream());
    }

    public static Program start(ProcessBuilder command, String input) {
        try {
            Program program = new Program(command.start());
            try (OutputStream in = program.process.getOutputStream()) {
                in.write(input.getBytes(StandardCharsets.UTF_8));
            }
            return program;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    public static Result run(ProcessBuilder command) {
        return start(command, "").finish();
    }

    /** A main class, on the class path of the tests. */
    public static ProcessBuilder java(Class<?> main, List<String> arguments) {
        List<String> command = new ArrayList<>(List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-Xmx1g",
                "-XX:+UseSerialGC",
                "-XX:TieredStopAtLevel=1",
                "-cp",
                System.getProperty("java.class.path"),
                main.getName()));
        command.addAll(arguments);
        return new ProcessBuilder(command);
    }

    /** @param name INT for Ctrl-C */
    public void signal(String name) {
        run(new ProcessBuilder("sh", "-c", "kill -" + name + " " + process.pid()));
    }

    public Result finish() {
        try {
            int status = process.onExit()
                    .orTimeout(TIMEOUT_MINUTES, TimeUnit.MINUTES)
                    .join()
                    .exitValue();
            return new Result(status, out.join(), err.join());
        } finally {
            process.destroy();
        }
    }

    private static CompletableFuture<String> drain(InputStream stream) {
        return CompletableFuture.supplyAsync(
                () -> {
                    try {
                        return new String(stream.readAllBytes(), StandardCharsets.UTF_8);
                    } catch (IOException e) {
                        throw new UncheckedIOException(e);
                    }
                },
                task -> new Thread(task).start());
    }
}
