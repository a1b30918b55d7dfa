package dev.weir.server.session;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.spi.ToolProvider;

/** Builds a jar of functions that are on no class path: {@code example.Shout} and {@code example.Longest}. */
public final class FunctionJar {
    private FunctionJar() {}

    public static Path build(Path folder) throws IOException {
        Path shout = Files.writeString(folder.resolve("Shout.java"), """
                package example;
                public class Shout extends org.apache.flink.table.functions.ScalarFunction {
                    public String eval(String text) { return text + "!"; }
                }""");
        Path longest = Files.writeString(folder.resolve("Longest.java"), """
                package example;
                public class Longest extends org.apache.flink.table.functions.AggregateFunction<String, Longest.Best> {
                    public static class Best { public String text = ""; }
                    public Best createAccumulator() { return new Best(); }
                    public void accumulate(Best best, String text) {
                        if (text.length() > best.text.length()) { best.text = text; }
                    }
                    public void merge(Best best, Iterable<Best> others) {
                        others.forEach(other -> accumulate(best, other.text));
                    }
                    public String getValue(Best best) { return best.text; }
                }""");
        String classes = folder.resolve("classes").toString();
        Path jar = folder.resolve("functions.jar");
        run("javac", "-proc:none", "-d", classes, shout.toString(), longest.toString());
        run("jar", "--create", "--file", jar.toString(), "-C", classes, ".");
        return jar;
    }

    private static void run(String tool, String... arguments) {
        assertThat(ToolProvider.findFirst(tool).orElseThrow().run(System.out, System.err, arguments))
                .isZero();
    }
}
