package dev.weir.planner;

import dev.weir.engine.ledger.Ledger;
import dev.weir.engine.ledger.LedgerEntry;
import dev.weir.engine.ledger.LedgerReporter;
import dev.weir.engine.reader.StreamSourceOperator;
import dev.weir.engine.time.WatermarkSampler;
import dev.weir.planner.graph.OperatorIds;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.apache.flink.api.dag.Transformation;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.apache.flink.streaming.api.graph.StreamGraph;
import org.apache.flink.streaming.api.operators.SimpleOperatorFactory;
import org.apache.flink.streaming.api.operators.StreamOperatorFactory;
import org.apache.flink.streaming.api.transformations.OneInputTransformation;
import org.apache.flink.streaming.api.transformations.SideOutputTransformation;
import org.apache.flink.streaming.api.transformations.SourceTransformation;
import org.apache.flink.streaming.api.transformations.TwoInputTransformation;
import org.apache.flink.streaming.api.transformations.UnionTransformation;
import org.apache.flink.table.data.RowData;
import org.apache.flink.table.planner.delegation.PlannerBase;
import org.apache.flink.table.planner.plan.nodes.exec.ExecNode;
import org.apache.flink.table.planner.plan.nodes.exec.ExecNodeGraph;
import org.apache.flink.table.planner.plan.nodes.exec.stream.StreamExecSink;

/** Turns a rewritten plan into Flink operators, and wires those that report to the ledger. */
record RewrittenPlan(PlannerBase planner, OperatorIds ids, ExecNode<?> last) {
    @SuppressWarnings("unchecked")
    StreamGraph build(PlannedJob.Ending ending) {
        StreamExecutionEnvironment env = planner.getExecEnv();
        List<Transformation<?>> ends = planner.translateToPlan(new ExecNodeGraph(List.of(last)));
        Set<Transformation<?>> operators = new LinkedHashSet<>();
        ends.forEach(end -> OperatorIds.collect(end, operators));
        ids.assign(last, planner);
        ends.forEach(env::addOperator);

        List<Transformation<?>> reporters =
                operators.stream().filter(RewrittenPlan::reportsToLedger).toList();
        List<Transformation<LedgerEntry>> ledgers = new ArrayList<>();
        // A plan that reports nothing still needs a ledger, which any operator's silent side output gives.
        for (Transformation<?> reporter :
                reporters.isEmpty() ? List.of(operators.iterator().next()) : reporters) {
            ledgers.add(withFewWatermarks(
                    new SideOutputTransformation<>(reporter, Ledger.TAG), reporter.getUid(), operators));
        }
        DataStream<RowData> rows = last instanceof StreamExecSink
                ? null
                : new DataStream<>(env, withFewWatermarks((Transformation<RowData>) ends.get(0), "Result", operators));
        OperatorIds.addReleasedIds(operators);
        ending.attach(rows, new DataStream<>(env, new UnionTransformation<>(ledgers)));
        return StreamSourceOperator.install(env.getStreamGraph(), operators);
    }

    private static boolean reportsToLedger(Transformation<?> operator) {
        StreamOperatorFactory<?> factory = null;
        if (operator instanceof SourceTransformation<?, ?, ?> source) {
            return source.getSource() instanceof LedgerReporter;
        } else if (operator instanceof OneInputTransformation<?, ?> one) {
            factory = one.getOperatorFactory();
        } else if (operator instanceof TwoInputTransformation<?, ?, ?> two) {
            factory = two.getOperatorFactory();
        }
        return factory instanceof LedgerReporter
                || (factory instanceof SimpleOperatorFactory<?> simple
                        && simple.getOperator() instanceof LedgerReporter);
    }

    private static <T> Transformation<T> withFewWatermarks(
            Transformation<T> stream, String after, Set<Transformation<?>> operators) {
        var sampler = new OneInputTransformation<T, T>(
                stream,
                "WatermarkSampler",
                new WatermarkSampler<>(),
                stream.getOutputType(),
                stream.getParallelism(),
                false);
        sampler.setUid("Sampler@" + after);
        operators.add(sampler);
        return sampler;
    }
}
