package dev.weir.engine.aggregate;

import dev.weir.engine.state.LongForm;
import org.apache.flink.table.data.RowData;
import org.jspecify.annotations.Nullable;

/** MIN and MAX of a type that has a {@link LongForm}. */
final class LongExtreme implements Aggregator {
    private final LongForm form;
    private final int column;
    private final boolean greatest;
    private final int present;
    private final int best;

    LongExtreme(LongForm form, int column, boolean greatest, AccumulatorLayout layout) {
        this.form = form;
        this.column = column;
        this.greatest = greatest;
        present = layout.claimWords(1);
        best = layout.claimWords(1);
    }

    @Override
    public void add(Accumulators into, int group, RowData row, long time) {
        offer(into, group, form.read(row, column));
    }

    @Override
    public void merge(Accumulators into, int group, Accumulators from, int source) {
        if (from.word(source, present) != 0) {
            offer(into, group, from.word(source, best));
        }
    }

    private void offer(Accumulators into, int group, long value) {
        long held = into.word(group, best);
        if (into.word(group, present) == 0 || (greatest ? value > held : value < held)) {
            into.setWord(group, present, 1);
            into.setWord(group, best, value);
        }
    }

    @Override
    public @Nullable Object result(Accumulators from, int group) {
        return from.word(group, present) == 0 ? null : form.toValue(from.word(group, best));
    }
}
