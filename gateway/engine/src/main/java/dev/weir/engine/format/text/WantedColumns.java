package dev.weir.engine.format.text;

import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.flink.table.types.logical.RowType;
import org.apache.flink.util.Preconditions;

/**
 * The declared columns, and which of them are wanted.
 *
 * @param slots for each declared column, its place among a row's cells, or -1
 */
public record WantedColumns(RowType declared, List<Integer> wanted, int[] slots) {
    public WantedColumns(RowType declared, List<Integer> wanted) {
        this(declared, List.copyOf(wanted), new int[declared.getFieldCount()]);
        Arrays.fill(slots, -1);
        for (int slot = 0; slot < wanted.size(); slot++) {
            Preconditions.checkArgument(slots[wanted.get(slot)] < 0, "a column is wanted twice: %s", wanted);
            slots[wanted.get(slot)] = slot;
        }
    }

    public WantedColumns all() {
        return new WantedColumns(
                declared, IntStream.range(0, slots.length).boxed().toList());
    }

    int width() {
        return wanted.size();
    }

    List<FieldReader> newReaders(Syntax syntax) {
        return wanted.stream()
                .map(declared.getFields()::get)
                .map(field -> new FieldReader(field.getName(), field.getType(), syntax))
                .toList();
    }

    /** Works a column at a time, which keeps each loop small and its branches predictable. */
    public void readValues(Rows rows, Syntax syntax) {
        rows.nulls = new boolean[rows.size() * rows.width];
        List<FieldReader> readers = newReaders(syntax);
        for (int slot = 0; slot < readers.size(); slot++) {
            readers.get(slot).readAll(rows, slot);
        }
    }
}
