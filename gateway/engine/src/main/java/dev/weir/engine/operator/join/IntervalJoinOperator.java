package dev.weir.engine.operator.join;

import dev.weir.engine.Initializer;
import dev.weir.engine.operator.calc.GuardedExpressions;
import dev.weir.engine.time.Watermarks;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.apache.flink.api.common.state.MapState;
import org.apache.flink.api.common.state.MapStateDescriptor;
import org.apache.flink.api.common.state.ValueState;
import org.apache.flink.api.common.state.ValueStateDescriptor;
import org.apache.flink.api.common.typeinfo.Types;
import org.apache.flink.api.java.tuple.Tuple2;
import org.apache.flink.api.java.typeutils.TupleTypeInfo;
import org.apache.flink.runtime.state.VoidNamespace;
import org.apache.flink.runtime.state.VoidNamespaceSerializer;
import org.apache.flink.streaming.api.operators.InternalTimer;
import org.apache.flink.streaming.api.operators.InternalTimerService;
import org.apache.flink.streaming.api.operators.TwoInputStreamOperator;
import org.apache.flink.streaming.api.watermark.Watermark;
import org.apache.flink.streaming.runtime.streamrecord.StreamRecord;
import org.apache.flink.table.data.GenericRowData;
import org.apache.flink.table.data.RowData;
import org.apache.flink.table.data.utils.JoinedRowData;
import org.apache.flink.table.runtime.typeutils.InternalTypeInfo;
import org.jspecify.annotations.Nullable;

/**
 * Joins the rows of a key that lie within an interval of each other in event time. A gate before it takes out the late
 * rows. Its state has the names and layout of the stock operator's, which released jobs have stored. It is not in
 * shards: those jobs key it by the join key, and a long interval holds more rows than could be loaded for each checkpoint.
 */
public final class IntervalJoinOperator extends JoinOperator<RowData, VoidNamespace>
        implements TwoInputStreamOperator<RowData, RowData, RowData> {
    private static final long serialVersionUID = 1L;

    private final IntervalSide leftSide;
    private final IntervalSide rightSide;

    private transient Store left;
    private transient Store right;
    private transient InternalTimerService<VoidNamespace> timers;
    private transient JoinedRowData pair;

    public IntervalJoinOperator(IntervalSide left, IntervalSide right, @Nullable GuardedExpressions condition) {
        super(condition);
        this.leftSide = left;
        this.rightSide = right;
    }

    @Initializer
    @Override
    public void open() throws Exception {
        super.open();
        left = new Store(leftSide, rightSide, "IntervalJoinLeftCache", "IntervalJoinRightTimerState");
        right = new Store(rightSide, leftSide, "IntervalJoinRightCache", "IntervalJoinLeftTimerState");
        timers = getInternalTimerService("user-timers", VoidNamespaceSerializer.INSTANCE, this);
        pair = new JoinedRowData();
    }

    @Override
    public void processElement1(StreamRecord<RowData> element) throws Exception {
        left.add(element.getValue(), right);
    }

    @Override
    public void processElement2(StreamRecord<RowData> element) throws Exception {
        right.add(element.getValue(), left);
    }

    @Override
    public void onEventTime(InternalTimer<RowData, VoidNamespace> timer) throws Exception {
        left.expire(timer.getTimestamp());
        right.expire(timer.getTimestamp());
    }

    /** A result carries the time of a row that has waited, so the watermark waits as long. */
    @Override
    public void processWatermark(Watermark mark) throws Exception {
        getTimeServiceManager().orElseThrow().advanceWatermark(mark);

        long wait = Math.max(0, Math.max(leftSide.latest(), rightSide.latest()));
        output.emitWatermark(new Watermark(Watermarks.plus(mark.getTimestamp(), -wait)));
    }

    /** One side's rows of the current key by their time, each with whether it has had a partner. */
    private final class Store {
        private final IntervalSide side;
        private final RowData nulls;
        private final MapState<Long, List<Tuple2<RowData, Boolean>>> rows;
        private final ValueState<Long> nextExpiry;

        Store(IntervalSide side, IntervalSide other, String rowsName, String expiryName) {
            this.side = side;
            nulls = new GenericRowData(other.columns().getFieldCount());
            var entry = new TupleTypeInfo<Tuple2<RowData, Boolean>>(InternalTypeInfo.of(side.columns()), Types.BOOLEAN);
            rows = getRuntimeContext().getMapState(new MapStateDescriptor<>(rowsName, Types.LONG, Types.LIST(entry)));
            nextExpiry = getRuntimeContext().getState(new ValueStateDescriptor<>(expiryName, Types.LONG));
        }

        void add(RowData row, Store other) throws Exception {
            long time = side.time(row);
            boolean canMatch = side.canMatch(row);
            boolean matched = canMatch && match(row, time, other);
            if (canMatch && time + side.latest() > timers.currentWatermark()) {
                List<Tuple2<RowData, Boolean>> kept = Objects.requireNonNullElseGet(rows.get(time), ArrayList::new);
                kept.add(Tuple2.of(row, matched));
                rows.put(time, kept);
                expireBy(time + side.latest());
            } else if (!matched) {
                pad(row);
            }
        }

        private boolean match(RowData row, long time, Store other) throws Exception {
            boolean matched = false;
            for (Map.Entry<Long, List<Tuple2<RowData, Boolean>>> entry : other.rows.entries()) {
                long after = entry.getKey() - time;
                if (after < side.earliest() || after > side.latest()) {
                    continue;
                }
                List<Tuple2<RowData, Boolean>> partners = entry.getValue();
                boolean changed = false;
                for (Tuple2<RowData, Boolean> partner : partners) {
                    RowData joined = pairOf(row, partner.f0);
                    if (passes(joined)) {
                        send(joined);
                        matched = true;
                        changed |= !partner.f1;
                        partner.f1 = true;
                    }
                }
                if (changed && other.side.padded()) {
                    entry.setValue(partners);
                }
            }
            return matched;
        }

        private void expireBy(long time) throws IOException {
            Long next = nextExpiry.value();
            if (next == null || time < next) {
                nextExpiry.update(time);
                timers.registerEventTimeTimer(VoidNamespace.INSTANCE, time);
            }
        }

        /** Lets go of the rows for which no partner can still be on time. */
        void expire(long timer) throws Exception {
            Long next = nextExpiry.value();
            if (next == null || next > timer) {
                return;
            }
            nextExpiry.clear();
            long soonest = Watermarks.END;
            for (var entries = rows.iterator(); entries.hasNext(); ) {
                Map.Entry<Long, List<Tuple2<RowData, Boolean>>> entry = entries.next();
                long expiry = entry.getKey() + side.latest();
                if (expiry > timers.currentWatermark()) {
                    soonest = Math.min(soonest, expiry);
                    continue;
                }
                if (side.padded()) {
                    entry.getValue().stream().filter(kept -> !kept.f1).forEach(kept -> pad(kept.f0));
                }
                entries.remove();
            }
            if (soonest != Watermarks.END) {
                expireBy(soonest);
            }
        }

        private void pad(RowData row) {
            if (side.padded()) {
                send(pairOf(row, nulls));
            }
        }

        private RowData pairOf(RowData own, RowData other) {
            return this == left ? pair.replace(own, other) : pair.replace(other, own);
        }
    }
}
