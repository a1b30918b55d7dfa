package dev.weir.engine.sink;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.EOFException;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Random;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SpoolTest {
    @ParameterizedTest
    @ValueSource(ints = {0, 1, 1 << 20, 2_500_000})
    void givesItsBytesAgainAndAgainAndThroughACheckpoint(int size, @TempDir Path folder) throws IOException {
        byte[] bytes = new byte[size];
        new Random(size).nextBytes(bytes);
        try (Spool spool = new Spool(folder);
                Spool restored = new Spool(folder)) {
            new ByteArrayInputStream(bytes).transferTo(spool);
            ByteArrayOutputStream checkpoint = new ByteArrayOutputStream();
            spool.save(new DataOutputStream(checkpoint));
            spool.save(new DataOutputStream(checkpoint));

            var saved =
                    new DataInputStream(new ByteArrayInputStream(checkpoint.toByteArray(), 0, checkpoint.size() - 1));
            restored.load(saved);
            assertThat(restored.input().readAllBytes()).isEqualTo(bytes);
            assertThatThrownBy(() -> restored.load(saved)).isInstanceOf(EOFException.class);
        }
    }
}
