package dev.weir.server;

import static org.assertj.core.api.Assertions.assertThat;

import com.code_intelligence.jazzer.Jazzer;
import dev.weir.server.endpoint.pgwire.RelayFuzzer;
import dev.weir.server.sql.SqlFuzzer;
import dev.weir.server.testing.Program;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Short, seeded runs of Jazzer. {@code -Dfuzz.runs} makes them longer. */
class FuzzTest {
    @ParameterizedTest
    @ValueSource(classes = {SqlFuzzer.class, RelayFuzzer.class})
    void findsNothing(Class<?> target, @TempDir Path findings) {
        String runs = System.getProperty("fuzz.runs", "10000");
        Program.Result result = Program.run(Program.java(
                        Jazzer.class,
                        List.of(
                                "--target_class=" + target.getName(),
                                "--instrumentation_includes=dev.weir.server.**",
                                "--custom_hook_includes=dev.weir.server.**",
                                "-seed=1",
                                "-len_control=0",
                                "-max_len=200",
                                "-runs=" + runs))
                .directory(findings.toFile()));
        assertThat(result.err()).contains("Done " + runs + " runs");
        assertThat(result.status()).isZero();
    }
}
