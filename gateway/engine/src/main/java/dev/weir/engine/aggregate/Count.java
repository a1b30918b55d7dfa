package dev.weir.engine.aggregate;

import org.apache.flink.table.data.RowData;

/** COUNT. Rows whose argument is NULL never reach an aggregator. */
record Count(int word) implements Aggregator.Retractable {
    /** A plain COUNT(*) only reads the count of rows that every group has. */
    boolean needsUpdating() {
        return word != Accumulators.ROWS;
    }

    @Override
    public void add(Accumulators into, int group, RowData row, long time) {
        into.addToWord(group, word, 1);
    }

    @Override
    public void merge(Accumulators into, int group, Accumulators from, int source) {
        into.addToWord(group, word, from.word(source, word));
    }

    @Override
    public void retract(Accumulators into, int group, Accumulators from, int source) {
        into.addToWord(group, word, -from.word(source, word));
    }

    @Override
    public Object result(Accumulators from, int group) {
        return from.word(group, word);
    }
}
