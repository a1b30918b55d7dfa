package dev.weir.engine.operator.join;

import dev.weir.engine.state.Key;
import dev.weir.engine.state.KeyCodec;
import dev.weir.engine.state.KeyTable;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.apache.flink.table.data.GenericRowData;
import org.apache.flink.table.data.RowData;
import org.apache.flink.table.data.utils.JoinedRowData;
import org.apache.flink.table.runtime.operators.join.FlinkJoinType;

/** A hash join of one shard of one window: it holds the rows of one side, and those of the other pass by. */
final class HashJoin {
    private static final int END = -1;

    private final WindowJoinSpec spec;
    private final boolean holdsLeft;
    private final Predicate<RowData> condition;
    private final Consumer<RowData> results;
    private final KeyCodec heldKeys;
    private final KeyCodec passingKeys;
    private final Key key = new Key();
    private final JoinedRowData pair = new JoinedRowData();

    private final KeyTable keys = new KeyTable(1);
    private final List<RowData> held = new ArrayList<>();
    /** The rows of a key form a list, by their places in {@code held}. */
    private final IntArrayList firstOfKey = new IntArrayList();

    private final IntArrayList nextOfRow = new IntArrayList();
    private final BitSet matched = new BitSet();

    /** @param holdsLeft never for a join that only filters its left side */
    HashJoin(WindowJoinSpec spec, boolean holdsLeft, Predicate<RowData> condition, Consumer<RowData> results) {
        this.spec = spec;
        this.holdsLeft = holdsLeft;
        this.condition = condition;
        this.results = results;
        heldKeys = spec.side(holdsLeft).newKeyCodec();
        passingKeys = spec.side(!holdsLeft).newKeyCodec();
    }

    void hold(RowData row) {
        if (!spec.side(holdsLeft).canMatch(row)) {
            unmatched(row, holdsLeft);
            return;
        }
        heldKeys.encode(row, key);
        int number = keys.add(key);
        if (number == firstOfKey.size()) {
            firstOfKey.add(END);
        }
        nextOfRow.add(firstOfKey.set(number, held.size()));
        held.add(row);
    }

    void pass(RowData row) {
        passingKeys.encode(row, key);
        int number = keys.find(key);
        boolean found = false;
        int first = number == KeyTable.ABSENT ? END : firstOfKey.getInt(number);
        for (int at = first; at != END; at = nextOfRow.getInt(at)) {
            if (!condition.test(pairOf(row, !holdsLeft, held.get(at)))) {
                continue;
            }
            if (spec.onlyFilters()) {
                if (spec.type() == FlinkJoinType.SEMI) {
                    results.accept(row);
                }
                return;
            }
            found = true;
            matched.set(at);
            results.accept(pair);
        }
        if (!found) {
            unmatched(row, !holdsLeft);
        }
    }

    void finish() {
        for (int at = matched.nextClearBit(0); at < held.size(); at = matched.nextClearBit(at + 1)) {
            unmatched(held.get(at), holdsLeft);
        }
    }

    private void unmatched(RowData row, boolean isLeft) {
        FlinkJoinType type = spec.type();
        if (isLeft && type == FlinkJoinType.ANTI) {
            results.accept(row);
        } else if (isLeft ? type.isLeftOuter() : type.isRightOuter()) {
            RowData nulls = new GenericRowData(spec.side(!isLeft).columns().getFieldCount());
            results.accept(pairOf(row, isLeft, nulls));
        }
    }

    private RowData pairOf(RowData row, boolean isLeft, RowData other) {
        return isLeft ? pair.replace(row, other) : pair.replace(other, row);
    }
}
