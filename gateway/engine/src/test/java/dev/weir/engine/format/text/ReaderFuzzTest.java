package dev.weir.engine.format.text;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A short Jazzer run. {@code -Dfuzz.runs} and {@code -Dfuzz.seed} make it a longer or another one. */
class ReaderFuzzTest {
    private static final List<String> SAMPLES = List.of(
            "\0 Title\nN;s;d;f;a\r\n1;\"a\"\"\nb\";1,234.50;-1e5;\"t;f\"\n",
            "\0 1,é,2.5,NaN,yes\n",
            "\1 # note\n1.000§a\\§\\n§1 234,5\n",
            "\2 {\"n\":1,\"s\":\"\\ud83d\\ude42\",\"r\":{\"a\":[1.5e3,null],\"m\":{\"k\":\"AA==\"}}}\n{\"s\":[true]}",
            "\2 [\n {\n  \"N\": \"2\"\n },\n {}\n]",
            "\3 2026-06-25T09:15:00.123+02:00,25/Jun/2026:09:15:00 +0200,25.03.2026,8:01:02.5 PM\n",
            "\3 1446249499322,March 2 2026 12:01 AM UTC,20260302,08:01\n",
            "\4 -1500.25\n26/03/02 8:01 Europe/Berlin\n20260625T071500Z\n");

    @Test
    void noInputBreaksAReader(@TempDir Path folder) throws Exception {
        Path corpus = Files.createDirectory(folder.resolve("corpus"));
        for (int i = 0; i < SAMPLES.size(); i++) {
            Files.writeString(corpus.resolve("sample" + i), SAMPLES.get(i));
        }
        Path log = folder.resolve("log");
        Process jazzer = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "-Xmx512m",
                        "-XX:+UseSerialGC",
                        "-XX:TieredStopAtLevel=1",
                        "-cp",
                        System.getProperty("java.class.path"),
                        "com.code_intelligence.jazzer.Jazzer",
                        "--target_class=" + ReaderFuzzTarget.class.getName(),
                        "--instrumentation_includes=dev.weir.engine.format.**",
                        "--custom_hook_includes=dev.weir.engine.format.**",
                        "-seed=" + Integer.getInteger("fuzz.seed", 1),
                        "-runs=" + Integer.getInteger("fuzz.runs", 10_000),
                        "-max_len=256",
                        corpus.toString())
                .directory(folder.toFile())
                .redirectErrorStream(true)
                .redirectOutput(log.toFile())
                .start();
        try {
            int status = jazzer.waitFor();
            String output = new String(Files.readAllBytes(log), StandardCharsets.UTF_8);
            String end = output.substring(Math.max(0, output.length() - 5000));
            assertThat(status).as(end).isZero();
            assertThat(end).containsPattern("Done \\d+ runs");
        } finally {
            jazzer.destroyForcibly();
        }
    }
}
