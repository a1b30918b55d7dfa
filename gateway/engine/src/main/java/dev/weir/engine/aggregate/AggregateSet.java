package dev.weir.engine.aggregate;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.List;
import org.apache.flink.table.data.GenericRowData;
import org.apache.flink.table.data.RowData;

/** Some of a query's aggregates, worked on together. */
public sealed class AggregateSet permits Aggregates {
    /** An aggregator with the rows that it skips, and its place among the results. */
    static final class Member {
        final Aggregator aggregator;
        final int result;
        private final int filter;

        /** The columns that must not be NULL. */
        private final int[] required;

        Member(Aggregator aggregator, int result, AggregateSpec spec) {
            this.aggregator = aggregator;
            this.result = result;
            filter = spec.filter();
            required = spec instanceof AggregateSpec.Builtin builtin
                    ? new IntArrayList(builtin.arguments()).toIntArray()
                    : new int[0];
        }

        boolean takes(RowData row) {
            for (int column : required) {
                if (row.isNullAt(column)) {
                    return false;
                }
            }
            return filter == AggregateSpec.NO_FILTER || (!row.isNullAt(filter) && row.getBoolean(filter));
        }
    }

    final Member[] members;
    private final Member[] updated;

    AggregateSet(List<Member> members) {
        this.members = members.toArray(Member[]::new);
        updated = members.stream()
                .filter(member -> !(member.aggregator instanceof Count count) || count.needsUpdating())
                .toArray(Member[]::new);
    }

    public boolean isEmpty() {
        return members.length == 0;
    }

    /** @param time orders the rows for aggregates whose answer depends on order */
    public void add(Accumulators into, int group, RowData row, long time) {
        into.addToWord(group, Accumulators.ROWS, 1);
        for (Member member : updated) {
            if (member.takes(row)) {
                member.aggregator.add(into, group, row, time);
            }
        }
    }

    public void merge(Accumulators into, int group, Accumulators from, int source) {
        into.addToWord(group, Accumulators.ROWS, from.rows(source));
        for (Member member : updated) {
            member.aggregator.merge(into, group, from, source);
        }
    }

    /** Takes back what was merged. Only for {@link Aggregates#retractable()}. */
    public void retract(Accumulators into, int group, Accumulators from, int source) {
        into.addToWord(group, Accumulators.ROWS, -from.rows(source));
        for (Member member : updated) {
            ((Aggregator.Retractable) member.aggregator).retract(into, group, from, source);
        }
    }

    /**
     * Sets these aggregates' fields of a row in which the query's aggregates begin at {@code first}. Raises a
     * {@code WeirException} if one has no right answer.
     */
    public void results(Accumulators from, int group, GenericRowData row, int first) {
        for (Member member : members) {
            row.setField(first + member.result, member.aggregator.result(from, group));
        }
    }
}
