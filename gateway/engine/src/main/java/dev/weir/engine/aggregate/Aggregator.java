package dev.weir.engine.aggregate;

import java.io.IOException;
import org.apache.flink.core.memory.DataInputView;
import org.apache.flink.core.memory.DataOutputView;
import org.apache.flink.table.data.RowData;
import org.jspecify.annotations.Nullable;

/** How one aggregate is computed. Its values live in {@link Accumulators}, in the places that it claimed. */
interface Aggregator {
    /** @param row is reused by the caller */
    void add(Accumulators into, int group, RowData row, long time);

    /** Leaves the source as it was, and shares nothing with it that can change. */
    void merge(Accumulators into, int group, Accumulators from, int source);

    /** Raises a {@code WeirException} if there is no right answer to give. */
    @Nullable
    Object result(Accumulators from, int group);

    /** Raises a {@code WeirException} if adding this row would fail. */
    default void screen(RowData row) {}

    /** Writes the group's object, if it has one; words are written for it. */
    default void writeObject(Accumulators from, int group, DataOutputView out) throws IOException {}

    default void readObject(Accumulators into, int group, DataInputView in) throws IOException {}

    default void close() throws Exception {}

    /** An aggregate that can exactly take back a slice of time that was merged into it. */
    interface Retractable extends Aggregator {
        void retract(Accumulators into, int group, Accumulators from, int source);
    }
}
