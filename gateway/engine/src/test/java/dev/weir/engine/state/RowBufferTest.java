package dev.weir.engine.state;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import org.apache.flink.core.memory.DataOutputSerializer;
import org.apache.flink.table.data.GenericRowData;
import org.apache.flink.table.data.StringData;
import org.apache.flink.table.data.binary.BinaryRowData;
import org.apache.flink.table.runtime.typeutils.RowDataSerializer;
import org.apache.flink.table.types.logical.VarCharType;
import org.junit.jupiter.api.Test;

class RowBufferTest {
    private record Stamped(long time, String text) {}

    private final RowDataSerializer serializer = new RowDataSerializer(VarCharType.STRING_TYPE);

    @Test
    void itDoesWhatAListWouldWithPagesOfAnySize() throws IOException {
        for (int seed = 0; seed < 100; seed++) {
            Random random = new Random(seed);
            RowBuffer buffer = new RowBuffer(1, 1 + random.nextInt(400));
            List<Stamped> expected = new ArrayList<>();
            for (int step = 0; step < 60; step++) {
                List<RowBuffer.Entry> earlier = buffer.entries();
                List<Stamped> before = List.copyOf(expected);
                long time = random.nextInt(10) - 5;
                switch (random.nextInt(8)) {
                    case 0 -> {
                        expected.sort(Comparator.comparingLong(Stamped::time));
                        assertThat(plain(buffer.sort())).isEqualTo(expected);
                    }
                    case 1 -> {
                        buffer.removeIf(entry -> entry.stamp(0) == time);
                        expected.removeIf(row -> row.time == time);
                    }
                    default -> {
                        expected.add(new Stamped(time, step + "x".repeat(random.nextInt(100))));
                        buffer.stamp(time).add(binary(expected.get(before.size())));
                    }
                }
                assertThat(plain(buffer.entries())).as("seed %d", seed).isEqualTo(expected);
                assertThat(plain(earlier))
                        .as("entries that were kept, seed %d", seed)
                        .isEqualTo(before);
            }
            checkLayout(buffer, expected);
        }
    }

    /** Checkpoints hold these bytes. */
    private void checkLayout(RowBuffer buffer, List<Stamped> rows) throws IOException {
        DataOutputSerializer expected = new DataOutputSerializer(1);
        for (Stamped row : rows) {
            expected.writeLong(row.time);
            serializer.serialize(binary(row), expected);
        }
        DataOutputSerializer written = new DataOutputSerializer(1);
        buffer.write(written);
        assertThat(written.getCopyOfBuffer())
                .isEqualTo(expected.getCopyOfBuffer())
                .hasSize((int) buffer.bytes());
    }

    private BinaryRowData binary(Stamped row) {
        return serializer.toBinaryRow(GenericRowData.of(StringData.fromString(row.text)));
    }

    private static List<Stamped> plain(List<RowBuffer.Entry> entries) {
        return entries.stream()
                .map(entry ->
                        new Stamped(entry.stamp(0), entry.row(1).getString(0).toString()))
                .toList();
    }
}
