package dev.weir.engine.aggregate;

import dev.weir.engine.state.HeapMeter;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.apache.flink.api.common.functions.RuntimeContext;
import org.apache.flink.core.memory.DataInputView;
import org.apache.flink.core.memory.DataOutputView;
import org.apache.flink.table.data.RowData;
import org.apache.flink.table.types.logical.RowType;

/** All the aggregates of a query, ready to run on one thread. */
public final class Aggregates extends AggregateSet implements AutoCloseable {
    private final AccumulatorLayout layout;
    private final AggregateSet retractable;
    private final AggregateSet mergeOnly;
    private final Member[] generated;

    private Aggregates(List<Member> members, AccumulatorLayout layout) {
        super(members);
        this.layout = layout;
        retractable = subset(members, true);
        mergeOnly = subset(members, false);
        generated = members.stream()
                .filter(m -> m.aggregator instanceof GeneratedAggregator)
                .toArray(Member[]::new);
    }

    private static AggregateSet subset(List<Member> members, boolean retractable) {
        return new AggregateSet(members.stream()
                .filter(member -> (member.aggregator instanceof Aggregator.Retractable) == retractable)
                .toList());
    }

    /** @param retracts whether {@link #retract} will be used */
    public static Aggregates open(List<AggregateSpec> specs, RowType input, boolean retracts, RuntimeContext context)
            throws Exception {
        AccumulatorLayout layout = new AccumulatorLayout();
        List<Member> members = new ArrayList<>();
        for (AggregateSpec spec : specs) {
            members.add(new Member(Aggregator.of(spec, input, retracts, context, layout), members.size(), spec));
        }
        return new Aggregates(members, layout);
    }

    /** Those that can take a slice back out of a running total. */
    public AggregateSet retractable() {
        return retractable;
    }

    /** The others. */
    public AggregateSet mergeOnly() {
        return mergeOnly;
    }

    public Accumulators newAccumulators(int groups, HeapMeter meter) {
        Accumulators accumulators = new Accumulators(layout, meter);
        accumulators.reserve(groups);
        return accumulators;
    }

    /** Raises a {@code WeirException} if an aggregate would fail on the row. */
    public void screen(RowData row) {
        for (Member member : generated) {
            if (member.takes(row)) {
                ((GeneratedAggregator) member.aggregator).screen(row);
            }
        }
    }

    public void write(Accumulators from, int group, DataOutputView out) throws IOException {
        for (int word = 0; word < layout.words; word++) {
            out.writeLong(from.word(group, word));
        }
        for (Member member : members) {
            member.aggregator.writeObject(from, group, out);
        }
    }

    /** Reads into a group that is empty. */
    public void read(Accumulators into, int group, DataInputView in) throws IOException {
        for (int word = 0; word < layout.words; word++) {
            into.setWord(group, word, in.readLong());
        }
        for (Member member : members) {
            member.aggregator.readObject(into, group, in);
        }
    }

    @Override
    public void close() throws Exception {
        for (Member member : generated) {
            ((GeneratedAggregator) member.aggregator).handler.close();
        }
    }
}
