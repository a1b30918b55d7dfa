package dev.weir.server.window;

import java.util.Map;
import org.apache.flink.table.api.dataview.MapView;
import org.apache.flink.table.functions.AggregateFunction;

/** A user's aggregate that merges, with a data view. Of values that are equally common it gives the lowest. */
public final class MostCommon extends AggregateFunction<Integer, MostCommon.Counts> {
    private static final long serialVersionUID = 1L;

    public static final class Counts {
        public MapView<Integer, Long> byValue = new MapView<>();
    }

    @Override
    public Counts createAccumulator() {
        return new Counts();
    }

    public void accumulate(Counts counts, Integer value) throws Exception {
        if (value != null) {
            count(counts, value, 1);
        }
    }

    public void merge(Counts counts, Iterable<Counts> others) throws Exception {
        for (Counts other : others) {
            for (Map.Entry<Integer, Long> entry : other.byValue.entries()) {
                count(counts, entry.getKey(), entry.getValue());
            }
        }
    }

    private static void count(Counts counts, Integer value, long times) throws Exception {
        Long before = counts.byValue.get(value);
        counts.byValue.put(value, before == null ? times : before + times);
    }

    @Override
    public Integer getValue(Counts counts) {
        return counts.byValue.getMap().entrySet().stream()
                .max(Map.Entry.<Integer, Long>comparingByValue()
                        .thenComparing(Map.Entry.<Integer, Long>comparingByKey().reversed()))
                .map(Map.Entry::getKey)
                .orElse(null);
    }
}
