package dev.weir.planner.rule;

import dev.weir.engine.operator.calc.EventTimes;
import dev.weir.engine.operator.calc.Expressions;
import dev.weir.engine.operator.calc.SourceProgram;
import dev.weir.engine.reader.StreamRead;
import dev.weir.engine.reader.StreamSource;
import dev.weir.engine.time.Firing;
import dev.weir.planner.graph.Calc;
import dev.weir.planner.graph.Nodes;
import dev.weir.planner.graph.OperatorIds;
import dev.weir.planner.graph.PlanInputs;
import dev.weir.planner.graph.WeirNode;
import dev.weir.planner.table.StreamTableSource;
import java.util.List;
import java.util.Objects;
import java.util.OptionalLong;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexLiteral;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexShuttle;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.type.SqlTypeName;
import org.apache.flink.table.planner.calcite.FlinkTypeFactory;
import org.apache.flink.table.planner.plan.abilities.source.WatermarkPushDownSpec;
import org.apache.flink.table.planner.plan.nodes.exec.ExecNode;
import org.apache.flink.table.planner.plan.nodes.exec.stream.StreamExecCalc;
import org.apache.flink.table.planner.plan.nodes.exec.stream.StreamExecTableSourceScan;
import org.apache.flink.table.types.logical.RowType;
import org.jspecify.annotations.Nullable;

/** Replaces the scan of a stream, and the filter and projection after it, by Weir's reader running them itself. */
record ScanRule(RewriteContext context) implements Rule {

    @Override
    public boolean matches(ExecNode<?> stock) {
        return stock instanceof StreamExecTableSourceScan
                || (stock instanceof StreamExecCalc
                        && Nodes.input(stock) instanceof StreamExecTableSourceScan scan
                        && context.plan().hasOneConsumer(scan)
                        && !Calcs.readsWatermark(Calc.of(stock)));
    }

    @Override
    public Rewritten apply(ExecNode<?> stock, Inputs inputs) {
        ExecNode<?> next = stock instanceof StreamExecCalc ? stock : null;
        var scan = (StreamExecTableSourceScan) (next == null ? stock : Nodes.input(stock));
        StreamTableSource source = context.inputs().weirSource(scan).orElseThrow();
        WatermarkPushDownSpec watermark = PlanInputs.watermark(scan).orElse(null);
        RowType read = Nodes.rowType(scan);
        boolean traced = context.plan().wantsTrace(stock) && watermark != null;
        Calc plain = next == null ? Calc.identity(context.types(), read) : Calc.of(next);
        Calc calc = traced ? plain.plus(new Calcs(context).nullOf(Rewritten.TRACE), Rewritten.TRACE) : plain;

        WeirNode.Translation reader =
                (planner, none) -> StreamSource.of(readOf(scan, program(watermark, calc, read), traced), calc.output());
        ExecNode<?> node = WeirNode.of(describe(source, read, next), calc.output(), List.of(), reader)
                .withRole(OperatorIds.MAIN);
        context.ids().note(scan, node);
        return new Rewritten(node, traced);
    }

    private StreamRead readOf(StreamExecTableSourceScan scan, SourceProgram program, boolean traced) {
        StreamTableSource source = context.inputs().weirSource(scan).orElseThrow();
        PlanTraits plan = context.plan();
        List<String> key = plan.isNormalized(scan) ? source.stream().key() : List.of();
        Firing firing = context.firing();
        return new StreamRead(
                context.job(),
                source.stream(),
                context.extent(),
                new StreamRead.Columns(source.wanted(), source.metadata(), key),
                PlanInputs.timeKind(scan),
                new StreamRead.Lateness(firing.lateness(), firing.holdBack(), traced),
                program,
                new StreamRead.JobTraits(
                        context.live(), plan.hasOneClock(), context.setsBadRowsAside(), plan.isClockDriven()));
    }

    private SourceProgram program(@Nullable WatermarkPushDownSpec watermark, Calc calc, RowType read) {
        if (watermark == null) {
            return new SourceProgram(null, projection(calc, read));
        }
        RexNode time = eventTime(watermark);
        OptionalLong delay = fixedDelay(time, watermark.getWatermarkExpr());
        Expressions computedWatermark = delay.isPresent() ? null : single(watermark.getWatermarkExpr(), read);
        if (time instanceof RexInputRef column) {
            var clock = new EventTimes(column.getIndex(), null, delay.orElse(0), computedWatermark);
            return new SourceProgram(clock, projection(calc, read));
        }
        RowType readAndTime = Nodes.append(read, List.of(timeField(time)));
        Calc reusingTime = calc.map(new RexShuttle() {
            @Override
            public RexNode visitCall(RexCall call) {
                return call.equals(time)
                        ? new RexInputRef(read.getFieldCount(), time.getType())
                        : super.visitCall(call);
            }
        });
        // With a condition, even a projection that changes nothing is compiled, and so gives the joined row.
        Calc compiled = new Calc(
                reusingTime.projection(),
                Objects.requireNonNullElse(
                        reusingTime.condition(), context.rex().makeLiteral(true)),
                calc.output());
        var clock = new EventTimes(-1, single(time, read), delay.orElse(0), computedWatermark);
        return new SourceProgram(clock, new Calcs(context).compileSharingTexts(compiled, readAndTime));
    }

    private @Nullable Expressions projection(Calc calc, RowType read) {
        return calc.changesNothing(read) ? null : new Calcs(context).compileSharingTexts(calc, read);
    }

    private Expressions single(RexNode time, RowType read) {
        var calc = new Calc(List.of(time), context.rex().makeLiteral(true), new RowType(List.of(timeField(time))));
        return new Calcs(context).compile(calc, read);
    }

    private static RowType.RowField timeField(RexNode time) {
        return new RowType.RowField("$time", FlinkTypeFactory.toLogicalType(time.getType()));
    }

    private static RexNode eventTime(WatermarkPushDownSpec watermark) {
        return unmarked(watermark.getRowtimeExpr().orElseThrow());
    }

    /** The usual watermarks, {@code ts} and {@code ts - INTERVAL …}, need no code of their own. */
    private static OptionalLong fixedDelay(RexNode time, RexNode watermark) {
        if (isSame(watermark, time)) {
            return OptionalLong.of(0);
        }
        if (watermark instanceof RexCall minus
                && minus.isA(SqlKind.MINUS)
                && isSame(minus.getOperands().get(0), time)
                && minus.getOperands().get(1) instanceof RexLiteral interval
                && SqlTypeName.DAY_INTERVAL_TYPES.contains(interval.getTypeName())) {
            return OptionalLong.of(Objects.requireNonNull(interval.getValueAs(Long.class)));
        }
        return OptionalLong.empty();
    }

    /** Compared as text, since one of the two may be typed as a time attribute. */
    private static boolean isSame(RexNode expression, RexNode time) {
        return unmarked(expression).toString().equals(time.toString());
    }

    private static RexNode unmarked(RexNode time) {
        return time.isA(SqlKind.REINTERPRET) ? ((RexCall) time).getOperands().get(0) : time;
    }

    private static String describe(StreamTableSource source, RowType read, @Nullable ExecNode<?> next) {
        return "Read(stream=[%s], as=[%s], columns=%s%s)"
                .formatted(
                        source.stream().name(),
                        source.stream().profile().description(),
                        read.getFieldNames(),
                        next == null ? "" : ", then=[" + next.getDescription() + "]");
    }
}
