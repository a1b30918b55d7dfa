package dev.weir.engine.format.text;

import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.flink.table.types.logical.RowType;

/** The declared columns, and which of them are wanted. */
public final class WantedColumns {
    private final RowType declared;
    private final List<Integer> wanted;
    private final int[] slots;

    public WantedColumns(RowType declared, List<Integer> wanted) {
        this.declared = declared;
        this.wanted = List.copyOf(wanted);
        slots = new int[declared.getFieldCount()];
        Arrays.fill(slots, -1);
        for (int slot = 0; slot < wanted.size(); slot++) {
            if (slots[wanted.get(slot)] >= 0) {
                throw new IllegalArgumentException("a column is wanted twice: " + wanted);
            }
            slots[wanted.get(slot)] = slot;
        }
    }

    public WantedColumns all() {
        return new WantedColumns(
                declared, IntStream.range(0, slots.length).boxed().toList());
    }

    public RowType declared() {
        return declared;
    }

    List<Integer> wanted() {
        return wanted;
    }

    int width() {
        return wanted.size();
    }

    /** For each declared column, its place among a row's cells, or -1. */
    public int[] slots() {
        return slots;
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
